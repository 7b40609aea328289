-- Without this forum, the home page tells visitors to make one. Only admins can start its threads.
INSERT IGNORE INTO category SET id = 1, lang = 1;
INSERT IGNORE INTO forum SET category = 1, title = 'News', description = 'News from this project',
  post_min_total_credit = 1;
