-- Takes a ledger of 1.0.0 to the current version.

ALTER TABLE jobs ADD basis TEXT NOT NULL DEFAULT 'agreed';
ALTER TABLE jobs ADD is_unsettled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD takes_proof INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD certifies INTEGER;
ALTER TABLE claims ADD basis TEXT NOT NULL DEFAULT 'agreed'
  CHECK (basis IN ('agreed', 'trusted', 'proved'));

ALTER TABLE in_hand RENAME TO in_validation;

-- A CHECK cannot be altered, so these two are made anew.
ALTER TABLE proofs RENAME TO old_proofs;
ALTER TABLE discoveries RENAME TO old_discoveries;
DROP INDEX proofs_by_job;
DROP INDEX proofs_on_disk;

-- schema.sql runs here.

UPDATE jobs SET takes_proof = 1 WHERE campaign IS NOT NULL AND json_extract(work, '$.proof_power');
UPDATE jobs SET certifies = (SELECT result FROM old_proofs WHERE certificate = jobs.work)
  WHERE name GLOB 'cert-*';

UPDATE claims SET basis = 'trusted' WHERE job IN (SELECT id FROM jobs WHERE purpose = 'known');
UPDATE claims SET basis = 'proved' WHERE state = 'upheld' AND (
  SELECT purpose <> 'known' AND CASE
    WHEN json_extract(work, '$.kind') IN ('pm1', 'prp1')
      THEN json_array_length(claims.outcome, '$.factors') > 0
    WHEN json_extract(work, '$.kind') IN ('prp', 'll')
      THEN MAX(json_extract(work, '$.exponent'), IFNULL(json_extract(work, '$.iterations'), 0)) <= 5000
    END
  FROM jobs WHERE id = claims.job);
UPDATE jobs SET basis = c.basis FROM claims c
  WHERE c.job = jobs.id AND c.digest = verdict AND c.basis <> 'agreed';
UPDATE jobs SET is_unsettled = 1 WHERE name GLOB 'collatz-*' AND (
  SELECT json_array_length(outcome, '$.unsettled') FROM claims
  WHERE job = jobs.id AND digest = verdict);

-- A proof that is still waited for is folded again, under the same secret, and checked to the end.
UPDATE old_proofs SET state = 'certifying', certifier = NULL, settled_at = NULL
  WHERE state = 'upheld' AND has_files AND (SELECT verdict IS NULL FROM jobs WHERE id = job);
INSERT INTO proofs (
    result, job, user, digest, upload, description, state, folded, certifier, decided_at, has_files)
  SELECT result, job, user, digest, upload, description,
    CASE WHEN state IN ('certifying', 'suspect') THEN 'received'
         WHEN state = 'upheld' THEN 'certified'
         ELSE state END,
    folded, certifier, settled_at, has_files
  FROM old_proofs;
DROP TABLE old_proofs;

INSERT INTO discoveries
  SELECT d.*, json_extract(work, '$.kind') IN ('prp', 'll', 'prp1')
  FROM old_discoveries d JOIN jobs ON id = job;
UPDATE discoveries SET state = 'claimed' WHERE needs_proof AND state = 'confirmed';
DROP TABLE old_discoveries;

INSERT INTO kept_uploads SELECT name, strftime('%s') FROM jobs
  WHERE purpose = 'submitted' AND state NOT IN ('planned', 'issued');
