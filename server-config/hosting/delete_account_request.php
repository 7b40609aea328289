<?php
// In place of BOINC's page, which needs a server that can send mail. The next asks for the password.
require_once('../inc/util.inc');
require_once('../inc/token.inc');

$user = get_logged_in_user();
$token = create_token($user->id, TOKEN_TYPE_DELETE_ACCOUNT, TOKEN_DURATION_ONE_DAY);
header("Location: delete_account_confirm.php?id=$user->id&token=$token");
