<?php
// The volunteers who have done the most in each search.
namespace Residuum;

require_once '../project/residuum_site.inc';

function leaderboard(string $search, int $month): string {
    $leaders = rows('SELECT ' . USER_COLUMNS . ', results, credit FROM residuum_total ' . WITH_USER .
        ' WHERE search = ? AND month = ? AND results > 0 AND u.id IS NOT NULL ORDER BY credit DESC LIMIT 25',
        $search, $month);
    if (!$leaders) return '<p>Nobody has a result yet.</p>';
    $html = '<table class="list"><tr><th class="number">Rank<th class="name">Volunteer' .
        '<th class="number">Results<th class="number">Credit';
    foreach ($leaders as $place => $leader) {
        $html .= sprintf('<tr><td class="number">%d<td class="name">%s<td class="number">%s<td class="number">%s',
            $place + 1, name_of($leader), figure($leader['results']), figure($leader['credit']));
    }
    return "$html</table>\n";
}

$is_monthly = parameter('period') === 'month';
$body = $is_monthly ? '<p><a href="?">All time</a> · <strong>This month</strong></p>'
    : '<p><strong>All time</strong> · <a href="?period=month">This month</a></p>';
foreach (facts()->searches as $search) {
    $body .= "<h2>$search->title</h2>" . leaderboard($search->name, $is_monthly ? (int)gmdate('Ym') : 0);
}
show_page('Leaders', "$body<p><small>Verified results count here. Checks of others’ work earn BOINC’s credit too.</small></p>");
