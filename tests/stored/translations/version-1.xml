<?xml version="1.0" encoding="UTF-8"?>
<root>
  <langs>
    <lang>en</lang>
    <lang>pt-BR</lang>
  </langs>
  <tr>
    <key>play</key>
    <note>A button</note>
    <en>Play</en>
    <pt-BR>Jogar</pt-BR>
  </tr>
  <tr>
    <key>sum</key>
    <en>=1+1
007</en>
  </tr>
  <tr>
    <key>go</key>
    <en>Go</en>
    <pt-BR>Ação</pt-BR>
  </tr>
</root>
