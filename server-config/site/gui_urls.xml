    <gui_url>
        <name>Progress</name>
        <description>What has been searched, and what was found</description>
        <url><master_url/>residuum.html</url>
    </gui_url>
    <gui_url>
        <name>Your results</name>
        <description>Your verified results, your rank and your finds</description>
        <url><master_url/>residuum_volunteer.php?id=<userid/></url>
    </gui_url>
