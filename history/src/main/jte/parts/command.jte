@param String command
<div class="command"><pre>${command}</pre><button type="button" class="scripted" data-copy data-row>Copy</button></div>
