<?xml version="1.0" encoding="UTF-8"?>
<root>
  <langs>
    <lang>en</lang>
    <lang>pt</lang>
  </langs>
  <tr>
    <key>title</key>
    <en>Cake Heist</en>
    <pt>O Golpe dos Bolos</pt>
  </tr>
  <tr>
    <key>titleText</key>
    <en>Steal every cake, keep out of the torchlight, and get back to your saucer.</en>
    <pt>Rouba todos os bolos, foge da luz das lanternas e volta ao teu disco voador.</pt>
  </tr>
  <tr>
    <key>titleButton</key>
    <en>Play</en>
    <pt>Jogar</pt>
  </tr>
  <tr>
    <key>paused</key>
    <en>Paused</en>
    <pt>Em pausa</pt>
  </tr>
  <tr>
    <key>pausedText</key>
    <en>Tap to walk, or drag to draw a route. With keys: arrows walk, and Space pushes.</en>
    <pt>Toca para andar, ou arrasta para traçar um caminho. No teclado: as setas andam e o Espaço empurra.</pt>
  </tr>
  <tr>
    <key>pausedButton</key>
    <en>Carry on</en>
    <pt>Continuar</pt>
  </tr>
  <tr>
    <key>won</key>
    <en>Sweet escape!</en>
    <pt>Doce fuga!</pt>
  </tr>
  <tr>
    <key>wonButton</key>
    <en>Next level</en>
    <pt>Nível seguinte</pt>
  </tr>
  <tr>
    <key>finished</key>
    <en>Not a crumb left!</en>
    <pt>Nem uma migalha!</pt>
  </tr>
  <tr>
    <key>finishedButton</key>
    <en>Play again</en>
    <pt>Jogar outra vez</pt>
  </tr>
  <tr>
    <key>unseenText</key>
    <en>Out in {seconds} seconds, and nobody raised the alarm. A perfect heist!</en>
    <pt>Saíste em {seconds} segundos e ninguém deu o alarme. Um golpe perfeito!</pt>
  </tr>
  <tr>
    <key>escapedText</key>
    <en>Out in {seconds} seconds. Can you do it without being chased?</en>
    <pt>Saíste em {seconds} segundos. Consegues sem que te persigam?</pt>
  </tr>
  <tr>
    <key>caught</key>
    <en>Caught!</en>
    <pt>Apanhado!</pt>
  </tr>
  <tr>
    <key>caughtText</key>
    <en>Guards see only what their torches light. Stay in the dark, or get behind something.</en>
    <pt>Os guardas só veem o que a lanterna ilumina. Fica no escuro ou esconde-te atrás de alguma coisa.</pt>
  </tr>
  <tr>
    <key>caughtButton</key>
    <en>Try again</en>
    <pt>Tentar de novo</pt>
  </tr>
  <tr>
    <key>failed</key>
    <en>The level did not load</en>
    <pt>O nível não abriu</pt>
  </tr>
  <tr>
    <key>failedText</key>
    <en>{reason}</en>
    <pt>{reason}</pt>
  </tr>
  <tr>
    <key>failedButton</key>
    <en>Try again</en>
    <pt>Tentar de novo</pt>
  </tr>
  <tr>
    <key>loading</key>
    <en>Preheating the ovens…</en>
    <pt>A aquecer os fornos…</pt>
  </tr>
  <tr>
    <key>sound</key>
    <en>Sound</en>
    <pt>Som</pt>
  </tr>
  <tr>
    <key>restart</key>
    <en>Restart</en>
    <pt>Recomeçar</pt>
  </tr>
  <tr>
    <key>pause</key>
    <en>Pause</en>
    <pt>Pausa</pt>
  </tr>
  <tr>
    <key>levels</key>
    <en>Level</en>
    <pt>Nível</pt>
  </tr>
  <tr>
    <key>language</key>
    <en>Language</en>
    <pt>Idioma</pt>
  </tr>
  <tr>
    <key>count</key>
    <en>Cakes: {stolen} of {cakes}</en>
    <pt>Bolos: {stolen} de {cakes}</pt>
  </tr>
  <tr>
    <key>level1</key>
    <en>1. The kitchen</en>
    <pt>1. A cozinha</pt>
  </tr>
  <tr>
    <key>level2</key>
    <en>2. The long hall</en>
    <pt>2. O corredor</pt>
  </tr>
  <tr>
    <key>level3</key>
    <en>3. The vault</en>
    <pt>3. O cofre</pt>
  </tr>
  <tr>
    <key>goal</key>
    <en>Steal every cake. Keep out of the light.</en>
    <pt>Rouba todos os bolos. Foge da luz.</pt>
  </tr>
  <tr>
    <key>hintTap</key>
    <en>Tap the cake to steal it.</en>
    <pt>Toca no bolo para o roubar.</pt>
  </tr>
  <tr>
    <key>hintDraw</key>
    <en>Drag to draw a route. Let go when the guard looks away.</en>
    <pt>Arrasta para traçar um caminho. Larga quando o guarda olhar para outro lado.</pt>
  </tr>
  <tr>
    <key>hintExit</key>
    <en>That is every cake! Get to your saucer.</en>
    <pt>Já tens os bolos todos! Corre para o disco voador.</pt>
  </tr>
  <tr>
    <key>hintPush</key>
    <en>He never looks away. Tap the crate to push it, and stay in its shadow.</en>
    <pt>Ele nunca desvia o olhar. Toca na caixa para a empurrar e fica na sombra dela.</pt>
  </tr>
  <tr>
    <key>hintKeepPushing</key>
    <en>Keep pushing as far as the doorway, then slip through.</en>
    <pt>Empurra até à porta e depois esgueira-te por ela.</pt>
  </tr>
  <tr>
    <key>hintHide</key>
    <en>Wait behind the crates until the guard has gone by.</en>
    <pt>Espera atrás das caixas até o guarda passar.</pt>
  </tr>
  <tr>
    <key>hintPlate</key>
    <en>Push a crate onto the red plate to open the gate. Stuck? Restart.</en>
    <pt>Empurra uma caixa para a placa vermelha para abrir o portão. Sem saída? Recomeça.</pt>
  </tr>
</root>
