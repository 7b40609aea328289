<?php
// BOINC shows every task's log to everyone. Ours end with the answer, which is for the task's owner
// alone: it could give away a discovery, or tell the owner of another replica what to say.
namespace Residuum;

if (basename($_SERVER['SCRIPT_FILENAME'] ?? '') === 'result.php') {
    $may_see_answer = false;
    ob_start(function (string $page) use (&$may_see_answer): string {
        return $may_see_answer ? $page : (string)preg_replace('/Answer:[^<]*+/', '', $page);
    });
    // This runs after the page has looked up its task, and before the page is sent.
    register_shutdown_function(function () use (&$may_see_answer): void {
        $task = $GLOBALS['result'] ?? null;
        if (!is_object($task)) return;
        $may_see_answer = get_logged_in_user(false)?->id === $task->userid ||
            !str_starts_with(\BoincApp::lookup_id($task->appid)->name, 'residuum_');
    });
}
