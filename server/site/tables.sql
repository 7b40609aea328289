-- What the site's pages read. It is all drawn from the ledger, which the web server cannot open.

-- A row for each user who gave a job's outcome, or one with user 0 if the admin did.
CREATE TABLE IF NOT EXISTS residuum_result (
  job BIGINT NOT NULL,
  user INT NOT NULL,
  search VARCHAR(32) NOT NULL,
  exponent BIGINT,
  finished_at BIGINT NOT NULL,
  month INT NOT NULL,  -- Such as 202701.
  credit DOUBLE NOT NULL,
  basis VARCHAR(16) NOT NULL,
  summary MEDIUMTEXT NOT NULL,
  PRIMARY KEY (job, user),
  KEY by_user (user, finished_at, job),
  KEY (exponent)
) ENGINE = InnoDB;

-- Month 0 is all time.
CREATE TABLE IF NOT EXISTS residuum_total (
  search VARCHAR(32) NOT NULL,
  month INT NOT NULL,
  user INT NOT NULL,
  results BIGINT NOT NULL,
  credit DOUBLE NOT NULL,
  PRIMARY KEY (user, month, search),
  KEY (search, month, credit)
) ENGINE = InnoDB;

-- Released discoveries. The row of one that was retracted stays, so that no notice is sent twice.
CREATE TABLE IF NOT EXISTS residuum_find (
  job VARCHAR(191) PRIMARY KEY,
  user INT NOT NULL,
  what MEDIUMTEXT NOT NULL,
  found_at BIGINT NOT NULL,
  stands BOOLEAN NOT NULL
) ENGINE = InnoDB;

-- One row.
CREATE TABLE IF NOT EXISTS residuum_publication (
  id INT PRIMARY KEY,
  number BIGINT NOT NULL
) ENGINE = InnoDB;
