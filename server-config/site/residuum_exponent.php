<?php
// What the project knows of one Mersenne number.
namespace Residuum;

require_once '../project/residuum_site.inc';

// Such as 86243, 86,243, M86243 or 2^86243 - 1.
function exponent_in(string $typed): ?int {
    $form = '/^(?:M|2\^)?(\d{1,10}|\d{1,3}(?:[,.\']\d{3}){1,3})(?:(?<=\d)[-−]1)?$/iu';
    $squeezed = preg_replace('/[\s\x{200b}\x{feff}]/u', '', $typed) ?? '';
    if (!preg_match($form, $squeezed, $parts)) return null;
    $exponent = (int)preg_replace('/\D/', '', $parts[1]);
    return $exponent >= 2 && $exponent < 2 ** 32 ? $exponent : null;
}

function least_divisor(int $number): int {
    for ($divisor = 2; $divisor * $divisor <= $number; ++$divisor) {
        if ($number % $divisor === 0) return $divisor;
    }
    return $number;
}

function what_is_known(int $exponent): string {
    $html = '<h2>2^' . figure($exponent) . ' − 1</h2>';
    $divisor = least_divisor($exponent);
    if ($divisor < $exponent) return "$html<p>It is composite: 2^$divisor − 1 divides it, as $divisor divides the exponent.</p>";
    if (in_array($exponent, facts()->known_primes)) $html .= '<p>It is one of the known Mersenne primes.</p>';
    $jobs = [];
    foreach (rows('SELECT job, summary, basis, finished_at, ' . USER_COLUMNS . ' FROM residuum_result ' . WITH_USER .
        ' WHERE exponent = ? ORDER BY finished_at, job, user LIMIT 1000', $exponent) as $row) {
        $jobs[$row['job']][] = $row;
    }
    foreach ($jobs as $rows) {
        $html .= result_item($rows[0], 'by ' . implode(' and ', array_map('Residuum\name_of', $rows)) . '. It is ' .
            facts()->bases->{$rows[0]['basis']} . '.');
    }
    return $jobs ? $html : "$html<p>This project has no verified result for it.</p>";
}

$typed = substr(parameter('p'), 0, 100);
$exponent = exponent_in($typed);
$body = '<form><p><label for="p">The exponent p of a Mersenne number 2^p − 1</label></p>' .
    '<input id="p" name="p" inputmode="numeric" value="' . text($typed) . '"> <button>Look up</button></form>';
if ($exponent) {
    $body .= what_is_known($exponent);
} elseif ($typed !== '') {
    $body .= '<p>Give a whole number from 2 to 4,294,967,295, such as 86,243.</p>';
}
show_page('Look up an exponent', $body);
