-- The part of BOINC's database that Residuum and the stand-ins use.
CREATE TABLE app (
  id SERIAL, name VARCHAR(254), user_friendly_name VARCHAR(254), deprecated INT DEFAULT 0);
CREATE TABLE platform (id SERIAL, name VARCHAR(254), user_friendly_name VARCHAR(254));
INSERT INTO platform (name) VALUES ('x86_64-pc-linux-gnu');
CREATE TABLE app_version (
  id SERIAL, appid INT, platformid INT DEFAULT 1, version_num INT, plan_class VARCHAR(254), xml_doc TEXT,
  beta INT DEFAULT 0, deprecated INT DEFAULT 0);
CREATE TABLE user (
  id SERIAL, name VARCHAR(254), authenticator VARCHAR(254), total_credit DOUBLE DEFAULT 0,
  teamid INT DEFAULT 0, show_hosts INT DEFAULT 1, email_addr VARCHAR(254));
CREATE TABLE host (
  id SERIAL, userid INT DEFAULT 0, rpc_time INT DEFAULT 0, p_ngpus INT DEFAULT 0,
  total_credit DOUBLE DEFAULT 0);
CREATE TABLE team (id SERIAL, total_credit DOUBLE DEFAULT 0);
CREATE TABLE workunit (
  id SERIAL, name VARCHAR(254) UNIQUE, appid INT, xml_doc TEXT, command_line TEXT,
  result_template_file TEXT,
  min_quorum INT, target_nresults INT, max_error_results INT, max_total_results INT,
  rsc_fpops_est DOUBLE, rsc_fpops_bound DOUBLE, rsc_memory_bound DOUBLE, rsc_disk_bound DOUBLE,
  delay_bound INT, canonical_credit DOUBLE, canonical_resultid INT DEFAULT 0,
  transition_time INT DEFAULT 0, transitioner_flags INT DEFAULT 0, need_validate INT DEFAULT 0,
  assimilate_state INT DEFAULT 0, error_mask INT DEFAULT 0);
CREATE TABLE result (
  id SERIAL, name VARCHAR(254) UNIQUE, create_time INT, workunitid INT, appid INT,
  userid INT DEFAULT 0, hostid INT DEFAULT 0, app_version_num INT DEFAULT 0,
  server_state INT, outcome INT DEFAULT 0, validate_state INT DEFAULT 0, file_delete_state INT,
  sent_time INT, report_deadline INT, received_time INT, granted_credit DOUBLE DEFAULT 0,
  xml_doc_in TEXT, xml_doc_out TEXT);
CREATE TABLE assignment (
  id SERIAL, create_time INT, target_id INT, target_type INT, multi INT, workunitid INT, resultid INT);
CREATE TABLE private_messages (
  id SERIAL, userid INT, senderid INT, date INT, subject TEXT, content TEXT);
CREATE TABLE notify (id SERIAL, userid INT, create_time INT, type INT, opaque INT);
CREATE TABLE badge (
  id SERIAL, create_time DOUBLE, name TEXT, title TEXT, description TEXT, image_url TEXT);
CREATE TABLE badge_user (badge_id INT, user_id INT, create_time DOUBLE, UNIQUE (user_id, badge_id));
CREATE TABLE msg_from_host (
  id SERIAL, hostid INT, variety VARCHAR(254), handled INT DEFAULT 0, xml TEXT);
