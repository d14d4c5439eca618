<?xml version="1.0" encoding="UTF-8"?>
<!-- All but the English is model-translated. -->
<root>
  <langs>
    <lang>en</lang>
    <lang>pt</lang>
    <lang>ja</lang>
    <lang>ar</lang>
  </langs>
  <tr>
    <key>hint</key>
    <en>Click the cube, and choose a language.</en>
    <pt>Clique no cubo e escolha um idioma.</pt>
    <ja>立方体をクリックして、言語を選んでください。</ja>
    <ar>انقر على المكعب واختر لغة.</ar>
  </tr>
  <tr>
    <key>language</key>
    <en>Language</en>
    <pt>Idioma</pt>
    <ja>言語</ja>
    <ar>اللغة</ar>
  </tr>
  <tr>
    <key>clicks.zero</key>
    <en>No clicks yet</en>
    <pt>Ainda sem cliques</pt>
    <ja>まだクリックなし</ja>
    <ar>لا نقرات بعد</ar>
  </tr>
  <tr>
    <key>clicks.one</key>
    <en>One click</en>
    <pt>Um clique</pt>
    <ar>نقرة واحدة</ar>
  </tr>
  <tr>
    <key>clicks.two</key>
    <ar>نقرتان</ar>
  </tr>
  <tr>
    <key>clicks.few</key>
    <ar>{count} نقرات</ar>
  </tr>
  <tr>
    <key>clicks.many</key>
    <ar>{count} نقرة</ar>
  </tr>
  <tr>
    <key>clicks.other</key>
    <en>{count} clicks</en>
    <pt>{count} cliques</pt>
    <ja>{count} 回クリック</ja>
    <ar>{count} نقرة</ar>
  </tr>
</root>
