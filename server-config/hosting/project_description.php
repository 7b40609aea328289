<?php
echo nl2br(htmlspecialchars(file_get_contents(__DIR__ . '/description.txt')));
echo '</p><p>See <a href="residuum.html">what has been searched and found</a>, ',
    '<a href="residuum_leaders.php">who leads</a>, or <a href="residuum_exponent.php">look up an exponent</a>.';
