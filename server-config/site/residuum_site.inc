<?php
// What Residuum's pages share. `residuum-admin install` writes them all.
namespace Residuum;

require_once '../inc/util.inc';

// The join and the columns that name_of() needs, for a table with a column `user`.
const WITH_USER = "LEFT JOIN user u ON u.id = user AND LEFT(u.authenticator, 7) <> 'deleted'";
const USER_COLUMNS = 'user, u.name, u.show_hosts';

function facts(): object {
    return json_decode(file_get_contents(__DIR__ . '/residuum_facts.json'));
}

function rows(string $query, int|string ...$values): array {
    $statement = \BoincDb::get(true)->db_conn->prepare($query);
    $types = implode(array_map(fn($value) => is_int($value) ? 'i' : 's', $values));
    if ($values) $statement->bind_param($types, ...$values);
    $statement->execute();
    return $statement->get_result()->fetch_all(MYSQLI_ASSOC);
}

function text(string $text): string {
    return htmlspecialchars($text, ENT_QUOTES | ENT_SUBSTITUTE, 'UTF-8');
}

function parameter(string $name): string {
    return is_string($_GET[$name] ?? null) ? $_GET[$name] : '';
}

function figure(float $amount): string {
    return number_format($amount, $amount < 10 && $amount != round($amount) ? 2 : 0);
}

function day(int $time): string {
    return gmdate('Y-m-d', $time);
}

function name_of(array $row): string {
    if ($row['user'] == 0) return 'the project';
    if ($row['name'] === null) return 'a former volunteer';
    if (!$row['show_hosts']) return 'an anonymous volunteer';
    return "<a href='residuum_volunteer.php?id=$row[user]'><bdi>" . text($row['name']) . '</bdi></a>';
}

function result_item(array $result, string $remark): string {
    [$headline, $details] = explode("\n", text($result['summary']) . "\n", 2);
    $summary = $details === '' ? "<div>$headline</div>"
        : "<details><summary>$headline</summary><pre>$details</pre></details>";
    return "<div class='result'>$summary<small>" . day($result['finished_at']) . ", $remark</small></div>\n";
}

function show_page(string $title_html, string $body, int $status = 200): void {
    http_response_code($status);
    header('Content-Type: text/html; charset=utf-8');
    exit(strtr(file_get_contents(__DIR__ . '/residuum_page.html'), ['{title}' => $title_html, '{body}' => $body]));
}
