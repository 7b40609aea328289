<?php
// With allow_url_fopen off instead, BOINC would turn to curl.
foreach (array_intersect(stream_get_wrappers(), ['http', 'https', 'ftp', 'ftps']) as $scheme) {
    stream_wrapper_unregister($scheme);
}
