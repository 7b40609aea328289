"""A prover in plain Python, which shares nothing with the worker and can cheat."""

import hashlib
import itertools


def encoded(value, exponent):
    return value.to_bytes((exponent + 7) // 8, "little")


def challenge_of(digest):
    return int.from_bytes(digest[:8], "little")


def prove(exponent, power, last=lambda value: value, middle=lambda value: value, factors=(),
          hash_bits=64, squarings=None, start=None, claimed=None):
    """`last` and `middle` change those residues before they are hashed. With `squarings`, it is
    a true proof of so many. With `start`, it is that of a certificate of `claimed` squarings."""
    n = 2**exponent - 1
    span = squarings or exponent
    squares = [start or 3]
    while len(squares) <= span + power:
        squares.append(squares[-1] ** 2 % n)
    body = [(encoded(start, exponent) if start else b"") + encoded(last(squares[span]), exponent)]
    digest = hashlib.sha3_256(body[0]).digest()
    weights = {0: 1}
    for _ in range(power):
        span = (span + 1) // 2
        product = 1
        for offset, weight in weights.items():
            product = product * pow(squares[offset + span], weight, n) % n
        body.append(encoded(middle(product), exponent))
        digest = hashlib.sha3_256(digest + body[-1]).digest()
        challenge = challenge_of(digest) % 2**hash_bits
        weights = {**{offset: weight * challenge for offset, weight in weights.items()},
                   **{offset + span: weight for offset, weight in weights.items()}}
    number = "/".join(map(str, [exponent, *factors]))
    header = ["CERT PROOF" if start else "PRP PROOF", "VERSION=2", f"HASHSIZE={hash_bits}",
              f"POWER={power}", *([f"SQUARINGS={claimed or squarings}"] if start else []),
              f"NUMBER=M{number}"]
    return "".join(line + "\n" for line in header).encode() + b"".join(body)


def proof_of_a_false_prime(exponent):
    """It folds into the claim that A leads to A^2, as one squaring does."""
    return prove(exponent, 1, last=lambda value: 9, middle=lambda value: 9)


def with_a_root_of_order_3(exponent, start, squarings):
    """For a prime: a certificate's proof whose equation holds for a false end, and that end."""
    n = 2**exponent - 1
    root = next(r for base in itertools.count(2) if (r := pow(base, (n - 1) // 3, n)) != 1)
    for last, middle in itertools.product([root, root**2], [1, root, root**2]):
        proof = prove(exponent, 1, lambda value: value * last % n, lambda value: value * middle % n,
                      squarings=squarings, start=start)
        if equation_holds(proof, exponent, 1, start, squarings):
            return proof, pow(start, 2**squarings, n) * last % n
    return None


def with_a_root_of_unity(exponent):
    """A proof for this prime whose residue is a root of unity, and that residue. The root's order
    is a prime from 2^22 to 2^36. The tries that would make its equation hold are left out."""
    n = 2**exponent - 1
    order = 48_544_121  # It divides 2^71 - 1.
    assert (n - 1) % order == 0
    root = pow(3, (n - 1) // order, n)
    assert root != 1
    return prove(exponent, 1, last=lambda value: value * root % n), root


def prp_outcome(residue):
    digits = f"{residue % 2**2048:0512X}"
    return {"res64": digits[-16:], "prime": residue == 1, "res2048": digits}


def cert_outcome(last_square, exponent):
    return {"sha3": hashlib.sha3_256(encoded(last_square, exponent)).hexdigest()}


def equation_holds(proof, exponent, power, start=None, squarings=None):
    """All that a careless verifier would ask."""
    n, size = 2**exponent - 1, (exponent + 7) // 8
    body = proof[-size * (power + 1):]
    digest = hashlib.sha3_256((encoded(start, exponent) if start else b"") + body[:size]).digest()
    start, end, span = start or 3, int.from_bytes(body[:size], "little"), squarings or exponent
    for place in range(size, len(body), size):
        digest = hashlib.sha3_256(digest + body[place:place + size]).digest()
        middle = int.from_bytes(body[place:place + size], "little")
        end = end ** (1 + span % 2) * pow(middle, challenge_of(digest), n) % n
        start, span = pow(start, challenge_of(digest), n) * middle % n, (span + 1) // 2
    return pow(start, 2**span, n) == end


def with_a_false_middle(proof):
    return proof[:-9] + bytes([proof[-9] ^ 1]) + proof[-8:]


def vouched_for(result, proof):
    description = {**result["run"].get("proof", {}), "md5": hashlib.md5(proof).hexdigest()}
    return {**result, "run": {**result["run"], "proof": description}}
