<?php
// One volunteer's finds, totals and results.
namespace Residuum;

require_once '../project/residuum_site.inc';

const PAGE_LENGTH = 25;

function finds_of(int $user): string {
    $html = '';
    foreach (rows('SELECT what, found_at FROM residuum_find WHERE user = ? AND stands ORDER BY found_at', $user) as $find) {
        $html .= '<p><img class="badge" src="residuum_badge.svg" alt=""> <strong>' . text($find['what']) .
            '</strong> <small>' . day($find['found_at']) . '</small></p>';
    }
    return $html ? "<h2>Finds</h2>$html" : '';
}

function totals_of(int $user): string {
    $html = '';
    foreach (facts()->searches as $search) {
        $total = rows('SELECT results, credit, (SELECT COUNT(*) FROM (SELECT * FROM residuum_total ' .
            'WHERE search = ? AND month = 0) o ' . WITH_USER . ' WHERE o.credit > t.credit AND u.id IS NOT NULL) AS ahead ' .
            'FROM residuum_total t WHERE user = ? AND month = 0 AND search = ? AND results > 0',
            $search->name, $user, $search->name)[0] ?? null;
        if (!$total) continue;
        $html .= sprintf('<tr><td class="name">%s<td class="number">%s<td class="number">%s<td class="number">%s',
            $search->title, figure($total['results']), figure($total['credit']), figure($total['ahead'] + 1));
    }
    if (!$html) return '<p>No result has been verified yet.</p>';
    return '<table class="list"><tr><th class="name">Search<th class="number">Results' .
        "<th class='number'>Credit<th class='number'>Rank$html</table>";
}

// A page starts after a given result, since an offset would take ever longer.
function results_of(int $user, int $time, int $job): string {
    $results = rows('SELECT * FROM residuum_result FORCE INDEX (by_user) WHERE user = ? AND ' .
        '(finished_at < ? OR (finished_at = ? AND job < ?)) ORDER BY finished_at DESC, job DESC LIMIT ?',
        $user, $time, $time, $job, PAGE_LENGTH + 1);
    $html = $results ? '<h2>Results</h2>' : '';
    foreach (array_slice($results, 0, PAGE_LENGTH) as $result) {
        $html .= result_item($result, "$result[basis], " . figure($result['credit']) . ' credits');
    }
    if (count($results) <= PAGE_LENGTH) return $html;
    $last = $results[PAGE_LENGTH - 1];
    return "$html<p><a href='?id=$user&amp;time=$last[finished_at]&amp;job=$last[job]'>Earlier results</a></p>";
}

$visitor = get_logged_in_user(parameter('id') === '');
$id = (int)(parameter('id') ?: $visitor?->id);
$volunteer = rows('SELECT ' . USER_COLUMNS . ' FROM (SELECT ? AS user) v ' . WITH_USER, $id)[0];
if ($volunteer['name'] === null || (!$volunteer['show_hosts'] && $visitor?->id != $id)) {
    show_page('No such volunteer', '<p>There is no such account, or its owner prefers to be anonymous.</p>', 404);
}
show_page(text($volunteer['name']), totals_of($id) . finds_of($id) .
    results_of($id, (int)parameter('time') ?: PHP_INT_MAX, (int)parameter('job')));
