"""`verify`, `fold` and `cert`, against a prover that can cheat."""

import hashlib
import itertools
import json
import math
import resource

import pytest

from support.proofs import (cert_outcome, encoded, equation_holds, prove, with_a_false_middle,
                            with_a_root_of_order_3, with_a_root_of_unity)

HOST = ["--device", "host"]
# Too large to be recomputed outright. 10007 has the factor 240169.
PRIME, COMPOSITE, FACTOR = 9689, 10007, 240169


def verify(programs, proof, command="verify", *options):
    (programs.folder / "test.proof").write_bytes(proof)
    return programs.run(command, "test.proof", *options, *HOST)


def assert_refused(programs, proof, reason):
    done = verify(programs, proof)
    assert (done.returncode, done.stdout) == (2, "")
    assert reason in done.stderr
    folded = verify(programs, proof, "fold")
    assert folded.returncode == 2 and reason in json.loads(folded.stdout)["refused"]
    assert not (programs.folder / "cert.bin").exists()


@pytest.mark.parametrize("device", ["host", "cpu"])
def test_our_proof_is_the_published_one(programs, device):
    result = programs.result("prp", 9941, "--proof-power", 3, "--device", device, "--json")
    proof = (programs.folder / "9941-3.proof").read_bytes()
    assert result["run"]["proof"]["md5"] == hashlib.md5(proof).hexdigest()
    assert result["run"]["proof"]["md5"] == "0855fb05e8cd23471f199dbe92b11c44"
    assert not list(programs.state.iterdir())
    proved = programs.result("verify", "9941-3.proof", "--device", device, "--json")
    assert proved["outcome"] == result["outcome"]


def test_a_cofactor_is_proved(programs):
    programs.result("prp", COMPOSITE, "--known-factors", FACTOR, "--proof-power", 2, "--json",
                    "--proof", "ours", *HOST)
    proof = (programs.folder / "ours").read_bytes()
    assert proof == prove(COMPOSITE, 2, factors=[FACTOR])
    assert "M10007/240169 is composite" in verify(programs, proof).stdout


def test_other_programs_headers_are_read(programs):
    proof = prove(1279, 4, hash_bits=32).replace(b"NUMBER", b"BASE=3\nNUMBER")
    assert "valid: M1279 is a probable prime" in verify(programs, proof).stdout


def test_only_the_holder_of_a_true_proof_passes_its_blinded_certificate(programs):
    def hashes_of(proof, *options):
        key = json.loads(verify(programs, proof, "fold", "--out", "folded", *options).stdout)
        public = b"".join(path.read_bytes() for path in (programs.folder / "folded").iterdir())
        assert key["sha3"].encode() not in public and key["secret"].encode() not in public
        programs.write("key.json", key)
        done = programs.result("run", "folded/cert.json", "--input", "folded/cert.bin", *HOST)
        return key["sha3"], done["outcome"]["sha3"]

    proof = prove(COMPOSITE, 2)
    first, second = hashes_of(proof), hashes_of(proof)
    assert first[0] == first[1] != second[0] == second[1]
    assert hashes_of(proof, "--key", "key.json") == second
    assert len(set(hashes_of(with_a_false_middle(proof)))) == 2
    assert "equation does not hold" in verify(programs, with_a_false_middle(proof)).stderr


def test_a_certificate_hashes_its_last_square_and_needs_its_own_input(programs):
    (programs.folder / "start").write_bytes(encoded(12345, 1279))
    expected = hashlib.sha3_256(encoded(pow(12345, 2**500, 2**1279 - 1), 1279)).hexdigest()
    done = programs.result("cert", 1279, 500, "--input", "start", "--json", *HOST)
    assert done["outcome"] == {"sha3": expected}
    other = programs.write("unit.json", {**done["work"], "input_sha3": expected})
    for arguments, named in [(["cert", 1279, 500], "--input"),
                             (["run", other, "--input", "start"], "hash"),
                             (["cert", 1277, 5, "--input", "/dev/zero"], "exactly 160 bytes"),
                             (["ll", 1279, "--input", "start"], "--input")]:
        refused = programs.run(*arguments, *HOST)
        assert refused.returncode == 2 and named in refused.stderr


def test_a_negated_residue_cannot_hide_a_prime(programs):
    proof = prove(PRIME, 2, last=lambda value: 2**PRIME - 1 - value)
    assert equation_holds(proof, PRIME, 2)
    assert_refused(programs, proof, "no square")


def test_a_sign_that_is_a_square_cannot_hide_a_prime_cofactor(programs):
    exponent, factors = 7673, [184153, 13918823]
    n, known = 2**exponent - 1, math.prod(factors)
    assert "probable prime" in verify(programs, prove(exponent, 1, factors=factors)).stdout
    # 1 modulo the known factors, and -1 modulo the cofactor.
    sign = 2 * (n // known) * pow(n // known, -1, known) - 1
    proof = prove(exponent, 1, last=lambda value: value * sign % n, factors=factors)
    assert equation_holds(proof, exponent, 1)
    assert_refused(programs, proof, "root of unity")


def test_a_root_of_unity_cannot_hide_a_prime(programs):
    n = 2**PRIME - 1
    # A root in the middle cancels one of order 3 in the residue, for one challenge in three.
    root = next(r for base in itertools.count(2) if (r := pow(base, (n - 1) // 3, n)) != 1)
    attempts = (prove(PRIME, 1, lambda value: value * root**i % n,
                      lambda value: value * root**j % n)
                for i in (1, 2) for j in (1, 2))
    proof = next(attempt for attempt in attempts if equation_holds(attempt, PRIME, 1))
    assert_refused(programs, proof, "root of unity")
    assert json.loads(verify(programs, proof, "fold").stdout)["may_be_honest"]
    # 2 has the order p.
    assert_refused(programs, prove(PRIME, 1, last=lambda value: value * 2 % n), "root of unity")


def test_nor_can_one_of_a_large_order(programs):
    assert_refused(programs, with_a_root_of_unity(9941)[0], "root of unity")


@pytest.mark.parametrize("device", ["host", "cpu"])
def test_a_certificate_proves_its_squarings(programs, device):
    (programs.folder / "start").write_bytes(encoded(12345, COMPOSITE))
    done = programs.result("cert", COMPOSITE, 1251, "--input", "start", "--proof-power", 3,
                           "--json", "--device", device)
    proof = (programs.folder / f"{COMPOSITE}-cert-3.proof").read_bytes()
    assert proof == prove(COMPOSITE, 3, squarings=1251, start=12345)
    proved = json.loads(verify(programs, proof, "verify", "--json").stdout)
    assert proved["outcome"] == done["outcome"] == cert_outcome(
        pow(12345, 2**1251, 2**COMPOSITE - 1), COMPOSITE)


def test_the_proof_of_a_certificate_gets_every_refusal(programs):
    n = 2**COMPOSITE - 1
    mask = n // FACTOR * pow(n // FACTOR, -1, FACTOR)

    def forge(start=5, **changes):
        return prove(COMPOSITE, 2, squarings=101, start=start, **changes)

    assert_refused(programs, forge(last=lambda value: n - value), "no square")
    assert_refused(programs, forge(middle=lambda value: 0), "zero")
    assert_refused(programs, forge(last=lambda value: (value * mask + 1 - mask) % n,
                                   middle=lambda value: value * mask % n), "shares a factor")
    assert "does not hold" in verify(programs, forge(claimed=1000)).stderr
    work = programs.write("unit.json", {
        "kind": "cert", "exponent": COMPOSITE, "squarings": 101, "proof_power": 2,
        "input_sha3": cert_outcome(5, COMPOSITE)["sha3"]})
    for proof in [forge(start=7), forge(claimed=102), prove(COMPOSITE, 2)]:
        assert "not of the work" in verify(programs, proof, "fold", "--work", work).stdout
    assert verify(programs, forge(), "fold", "--work", work).returncode == 0


def test_a_certifier_cannot_prove_a_false_end(programs):
    start, (proof, _) = next((start, found) for start in itertools.count(5)
                             if (found := with_a_root_of_order_3(PRIME, start, 100)))
    assert verify(programs, proof).returncode == 0
    work = programs.write("unit.json", {"kind": "cert", "exponent": PRIME, "squarings": 100,
                                        "proof_power": 1})
    for expected, status in [(pow(start, 2**100, 2**PRIME - 1), 2), (12345, 0)]:
        (programs.folder / "end").write_bytes(encoded(expected, PRIME))
        done = verify(programs, proof, "fold", "--work", work, "--expect", "end")
        assert (done.returncode, "root of unity" in done.stdout) == (status, status == 2)
    assert "--work" in verify(programs, proof, "fold", "--expect", "end").stderr


def test_a_middle_that_vanishes_proves_nothing(programs):
    n = 2**COMPOSITE - 1
    # 1 modulo the small factor, and 0 modulo the rest, where any residue then passes.
    mask = n // FACTOR * pow(n // FACTOR, -1, FACTOR)
    proof = prove(COMPOSITE, 2, last=lambda value: (value * mask + 1 - mask) % n,
                  middle=lambda value: value * mask % n)
    assert equation_holds(proof, COMPOSITE, 2)
    assert_refused(programs, proof, "shares a factor")


def test_a_small_test_is_recomputed(programs):
    assert_refused(programs, prove(1277, 2, last=lambda value: 4), "should be")


@pytest.mark.parametrize("spoil, reason", [
    (lambda proof: proof[:-160] + bytes(160), "zero"),
    (lambda proof: proof[:-160] + encoded(2**1279 - 1, 1279), "not below"),
    (lambda proof: proof[:-1] + b"\xff", "not below"),
    (lambda proof: proof[:-1], "calls for 480 bytes"),
    (lambda proof: proof + b"\0", "calls for 480 bytes"),
    (lambda proof: proof.replace(b"M1279", b"M999999937").replace(b"POWER=2", b"POWER=15"),
     "calls for"),
    (lambda proof: proof.replace(b"M1279", b"M1279/7"), "does not divide"),
    (lambda proof: proof.replace(b"POWER=2", b"POWER=0"), "POWER"),
    (lambda proof: proof.replace(b"POWER=2", b"POWER=2x2"), "chain of proofs"),
    (lambda proof: proof.replace(b"VERSION=2", b"VERSION=1"), "VERSION"),
    (lambda proof: proof.replace(b"HASHSIZE=64", b"HASHSIZE=1"), "HASHSIZE"),
    (lambda proof: proof.replace(b"NUMBER", b"BASE=1\nNUMBER"), "BASE"),
    (lambda proof: b"\xff" * 70000, "no whole header"),
    (lambda proof: b"", "no whole header"),
])
def test_a_malformed_proof_is_refused(programs, spoil, reason):
    assert_refused(programs, spoil(prove(1279, 2)), reason)


def test_a_proof_must_be_of_the_work_which_also_bounds_the_memory(programs):
    work = programs.write("unit.json", {"kind": "prp", "exponent": 1279, "proof_power": 2})
    for proof, reason in [(prove(1277, 2), "not of the work"), (prove(1279, 3), "larger than"),
                          (prove(1279, 2, hash_bits=32), "too short")]:
        assert reason in verify(programs, proof, "fold", "--work", work).stdout
    assert verify(programs, prove(1279, 1), "fold", "--work", work).returncode == 0
    with (programs.folder / "test.proof").open("r+b") as file:
        file.truncate(2**32)
    done = programs.run("fold", "test.proof", "--work", work, *HOST,
                        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29)))
    assert "larger than" in done.stdout


def test_bench_sums_the_parts_of_a_proof(programs):
    (proof,) = programs.result("bench", "proof", "--exponent", 86243, "--seconds", 0.2, "--json",
                               *HOST)
    assert proof["seconds"]["building"] > proof["seconds"]["verifying"] > 0
    assert proof["figure"] > 100 / 256
    assert not list(programs.state.iterdir())
