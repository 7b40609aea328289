-- Version 5. Times are Unix seconds. Users and hosts are BOINC's ids.

CREATE TABLE IF NOT EXISTS campaigns (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  fields TEXT NOT NULL,      -- JSON: the kind, and the fields that all its work shares.
  origin TEXT NOT NULL,      -- Its first position, which may pass 2^63. Offsets count from it.
  span INTEGER NOT NULL,
  is_list INTEGER NOT NULL,
  job_seconds REAL NOT NULL,
  cursor INTEGER NOT NULL DEFAULT 0,  -- Every offset below it has a job.
  state TEXT NOT NULL DEFAULT 'running' CHECK (state IN ('running', 'paused', 'cancelled'))
);

-- The only offsets at which a list campaign has work.
CREATE TABLE IF NOT EXISTS listed (
  campaign INTEGER NOT NULL REFERENCES campaigns,
  place INTEGER NOT NULL,
  PRIMARY KEY (campaign, place)
) WITHOUT ROWID;

-- Positions for which a campaign makes no job.
CREATE TABLE IF NOT EXISTS excluded (
  campaign INTEGER NOT NULL REFERENCES campaigns,
  place INTEGER NOT NULL,
  PRIMARY KEY (campaign, place)
) WITHOUT ROWID;

-- Campaigns that were run as a batch, with the fingerprint of its plan.
CREATE TABLE IF NOT EXISTS imports (
  campaign INTEGER PRIMARY KEY REFERENCES campaigns,
  batch TEXT NOT NULL UNIQUE
);

-- Offsets for which a campaign made no job, since the imported campaign `source` had done the work.
CREATE TABLE IF NOT EXISTS passed_over (
  campaign INTEGER NOT NULL REFERENCES campaigns,
  first INTEGER NOT NULL,
  stop INTEGER NOT NULL,
  source INTEGER NOT NULL REFERENCES campaigns,
  PRIMARY KEY (campaign, first)
) WITHOUT ROWID;

-- Campaigns that pass over nothing.
CREATE TABLE IF NOT EXISTS repeating (campaign INTEGER PRIMARY KEY REFERENCES campaigns);

CREATE TABLE IF NOT EXISTS jobs (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,  -- Also its workunit's.
  work TEXT NOT NULL,
  purpose TEXT NOT NULL CHECK (purpose IN ('campaign', 'submitted', 'known', 'check')),
  quorum INTEGER NOT NULL,
  credit REAL NOT NULL,
  campaign INTEGER REFERENCES campaigns,
  first INTEGER,              -- It covers the offsets from `first` up to, not including, `stop`.
  stop INTEGER,
  tests INTEGER REFERENCES claims,  -- For a check.
  agrees INTEGER,                   -- For a check, once it has a verdict.
  attempt INTEGER NOT NULL DEFAULT 1,
  -- The work of a job that is `failed` or `retracted` passes to another; `abandoned` work does not.
  state TEXT NOT NULL DEFAULT 'planned' CHECK (state IN (
    'planned', 'issued', 'done', 'disputed', 'retracted', 'failed', 'abandoned')),
  verdict TEXT,               -- The digest of the accepted outcome.
  finder INTEGER,
  confirmer INTEGER,
  finished_at INTEGER,
  -- That of the accepted claim. In place of `agreed` it may be `witnessed`, or `trusted` if a
  -- trusted account made the claim.
  basis TEXT NOT NULL DEFAULT 'agreed',
  is_unsettled INTEGER NOT NULL DEFAULT 0,  -- Its outcome has a start that did not fall.
  takes_proof INTEGER NOT NULL DEFAULT 0,
  certifies INTEGER           -- For a certificate: the `result` of its proof.
);
CREATE INDEX IF NOT EXISTS jobs_by_state ON jobs (state, campaign, first);
CREATE INDEX IF NOT EXISTS jobs_by_claim ON jobs (tests) WHERE tests IS NOT NULL;
CREATE INDEX IF NOT EXISTS jobs_by_time ON jobs (finished_at, credit) WHERE state = 'done';
CREATE INDEX IF NOT EXISTS jobs_by_basis ON jobs (campaign, basis, first, stop) WHERE state = 'done';
CREATE INDEX IF NOT EXISTS jobs_by_proof ON jobs (certifies) WHERE certifies IS NOT NULL;
CREATE INDEX IF NOT EXISTS jobs_unsettled ON jobs (campaign) WHERE is_unsettled;

-- An outcome that replicas agreed on, or that the server computed or was given.
CREATE TABLE IF NOT EXISTS claims (
  id INTEGER PRIMARY KEY,
  job INTEGER NOT NULL REFERENCES jobs,
  digest TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('auditing', 'upheld', 'refuted')),
  outcome TEXT NOT NULL,
  -- Volunteers matched, the admin computed it, or the server checked it to the end.
  basis TEXT NOT NULL DEFAULT 'agreed' CHECK (basis IN ('agreed', 'trusted', 'proved')),
  UNIQUE (job, digest)
);

-- The checksums of a claim's slices, where its outcome has null in their place. Each is `least` plus
-- so many `bits` of `packed`, which is one little-endian number with the first slice lowest.
CREATE TABLE IF NOT EXISTS slices (
  claim INTEGER PRIMARY KEY REFERENCES claims,
  count INTEGER NOT NULL,
  least TEXT NOT NULL,
  bits INTEGER NOT NULL,
  packed BLOB
);

CREATE TABLE IF NOT EXISTS replicas (
  job INTEGER NOT NULL REFERENCES jobs,
  result INTEGER NOT NULL,
  user INTEGER NOT NULL,
  host INTEGER NOT NULL,
  version INTEGER NOT NULL,
  received_at INTEGER NOT NULL,
  upload TEXT NOT NULL,  -- The end of its file's name, after the job's.
  digest TEXT,           -- Null if it failed the cheap checks.
  PRIMARY KEY (job, result)
) WITHOUT ROWID;

-- The proof that came with a replica, of a test or of a certificate.
CREATE TABLE IF NOT EXISTS proofs (
  result INTEGER PRIMARY KEY,
  job INTEGER NOT NULL REFERENCES jobs,
  user INTEGER NOT NULL,
  digest TEXT NOT NULL,       -- Of the outcome that it is to prove.
  upload TEXT NOT NULL,       -- Its file's name.
  description TEXT NOT NULL,  -- JSON: what the result says of it.
  -- The certificate of a `folded` one is yet to be run or issued; that of a `certifying` one is a
  -- job. A `suspect` one is folded again before it is called `forged`. A `useless` one shows
  -- nothing, and is nobody's fault. A `certified` one passed under 1.0.0, on a certifier's word.
  state TEXT NOT NULL DEFAULT 'received' CHECK (state IN (
    'received', 'folded', 'certifying', 'suspect', 'upheld', 'forged', 'useless', 'certified')),
  folded TEXT,                -- JSON: what `residuum fold` printed. This is the secret.
  found_sha3 TEXT,            -- What its certificate truly gives.
  certifier INTEGER,
  failures INTEGER NOT NULL DEFAULT 0,  -- Of the server's own work on it.
  failed_at INTEGER,
  failure TEXT,
  decided_at INTEGER,
  has_files INTEGER NOT NULL DEFAULT 1
);
CREATE INDEX IF NOT EXISTS proofs_by_job ON proofs (job);
CREATE INDEX IF NOT EXISTS proofs_on_disk ON proofs (state) WHERE has_files;

-- Factors that a replica found besides its outcome. The server has divided by each.
CREATE TABLE IF NOT EXISTS extra_factors (
  job INTEGER NOT NULL REFERENCES jobs,
  factor TEXT NOT NULL,
  PRIMARY KEY (job, factor)
) WITHOUT ROWID;

-- With which a user ran a Lucas-Lehmer test, on their word.
CREATE TABLE IF NOT EXISTS shifts (
  job INTEGER NOT NULL REFERENCES jobs,
  user INTEGER NOT NULL,
  shift INTEGER NOT NULL,
  PRIMARY KEY (job, user)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS discoveries (
  job INTEGER PRIMARY KEY REFERENCES jobs,
  what TEXT NOT NULL,
  height TEXT NOT NULL,
  -- A `known` one is a published prime that 1.0.0 took for news.
  state TEXT NOT NULL DEFAULT 'claimed' CHECK (state IN (
    'claimed', 'confirmed', 'retracted', 'known')),
  notified TEXT,  -- The last state that the admin was told of.
  is_released INTEGER NOT NULL DEFAULT 0,
  needs_proof INTEGER NOT NULL DEFAULT 0  -- A prime. The server computes other findings again.
);

-- Jobs whose marks in BOINC are not yet known to match the ledger.
CREATE TABLE IF NOT EXISTS in_validation (job INTEGER PRIMARY KEY REFERENCES jobs);

-- Replicas whose uploads could not be read, and since when.
CREATE TABLE IF NOT EXISTS unreadable (result INTEGER PRIMARY KEY, since INTEGER NOT NULL);

-- Finished jobs that came by remote submission, whose uploads BOINC never deletes.
CREATE TABLE IF NOT EXISTS kept_uploads (job TEXT PRIMARY KEY, since INTEGER NOT NULL);

-- The last trickle of each replica.
CREATE TABLE IF NOT EXISTS progress (result INTEGER PRIMARY KEY, fraction REAL NOT NULL);

-- Over a user's accepted results, since their work was last rechecked for a shortfall.
CREATE TABLE IF NOT EXISTS witness_totals (
  user INTEGER PRIMARY KEY,
  found REAL NOT NULL,
  expected REAL NOT NULL
);

CREATE TABLE IF NOT EXISTS trusted_accounts (
  user INTEGER PRIMARY KEY,
  is_unreplicated INTEGER NOT NULL
);

-- Jobs of which the site may show too little or too much. One that is withheld has a finding, and
-- waits for a release.
CREATE TABLE IF NOT EXISTS unpublished (
  job INTEGER PRIMARY KEY,
  is_withheld INTEGER NOT NULL DEFAULT 0
);
CREATE TRIGGER IF NOT EXISTS publish_job AFTER UPDATE OF state, basis ON jobs
  WHEN 'done' IN (old.state, new.state) AND new.purpose IN ('campaign', 'submitted')
  BEGIN REPLACE INTO unpublished (job) VALUES (new.id); END;
CREATE TRIGGER IF NOT EXISTS publish_late_replica AFTER INSERT ON replicas
  WHEN (SELECT state FROM jobs WHERE id = new.job) = 'done'
  BEGIN REPLACE INTO unpublished (job) VALUES (new.job); END;
CREATE TRIGGER IF NOT EXISTS publish_findings AFTER UPDATE OF state, is_released ON discoveries
  BEGIN UPDATE unpublished SET is_withheld = 0 WHERE is_withheld; END;

-- One row. The site holds the same number, unless the two are out of step.
CREATE TABLE IF NOT EXISTS publications (count INTEGER NOT NULL);
INSERT INTO publications SELECT 0 WHERE NOT EXISTS (SELECT * FROM publications);
