<?xml version="1.0" encoding="UTF-8"?>
<root>
  <langs>
    <lang>en</lang>
    <lang>pt</lang>
  </langs>
  <tr>
    <key>title</key>
    <en>Tube Time</en>
    <pt>Hora do Tubo</pt>
  </tr>
  <tr>
    <key>picture</key>
    <en>A surfer on a breaking wave</en>
    <pt>Um surfista numa onda a rebentar</pt>
  </tr>
  <tr>
    <key>loading</key>
    <en>Waiting for the wave…</en>
    <pt>À espera da onda…</pt>
  </tr>
  <tr>
    <key>failed</key>
    <en>The wave did not load. {reason}</en>
    <pt>A onda não carregou. {reason}</pt>
  </tr>
  <tr>
    <key>score</key>
    <en>{points} pts</en>
    <pt>{points} pts</pt>
  </tr>
  <tr>
    <key>best</key>
    <en>Best: {points}</en>
    <pt>Recorde: {points}</pt>
  </tr>
  <tr>
    <key>progress</key>
    <en>How far the ride has gone</en>
    <pt>Distância percorrida</pt>
  </tr>
  <tr>
    <key>keys</key>
    <en>← → turn · ↑ speed up · ↓ slow down · C camera · R new ride</en>
    <pt>← → virar · ↑ acelerar · ↓ travar · C câmara · R nova onda</pt>
  </tr>
  <tr>
    <key>thumb</key>
    <en>Sideways turns, up speeds up, down slows</en>
    <pt>Para os lados vira, para cima acelera, para baixo trava</pt>
  </tr>
  <tr>
    <key>stick</key>
    <en>Steer</en>
    <pt>Guiar</pt>
  </tr>
  <tr>
    <key>riding</key>
    <en>Slow down into the tube, but keep ahead of the foam</en>
    <pt>Trava para entrar no tubo, mas foge da espuma</pt>
  </tr>
  <tr>
    <key>tube</key>
    <en>In the tube! Five times the points · {seconds} s</en>
    <pt>No tubo! Cinco vezes os pontos · {seconds} s</pt>
  </tr>
  <tr>
    <key>finished</key>
    <en>You made it, with {seconds} s in the tube!</en>
    <pt>Conseguiste, com {seconds} s no tubo!</pt>
  </tr>
  <tr>
    <key>foam</key>
    <en>Wipeout! The white water caught you</en>
    <pt>Caíste! A espuma apanhou-te</pt>
  </tr>
  <tr>
    <key>lip</key>
    <en>Wipeout! The lip came down on you</en>
    <pt>Caíste! A crista fechou em cima de ti</pt>
  </tr>
  <tr>
    <key>lost</key>
    <en>You lost the wave</en>
    <pt>Perdeste a onda</pt>
  </tr>
  <tr>
    <key>workshop</key>
    <en>Wave controls</en>
    <pt>Ajustar a onda</pt>
  </tr>
  <tr>
    <key>plot</key>
    <en>The wave's profile, where the surfer is</en>
    <pt>O perfil da onda, onde está o surfista</pt>
  </tr>
  <tr>
    <key>blend</key>
    <en>Blend of the two waves</en>
    <pt>Mistura das duas ondas</pt>
  </tr>
  <tr>
    <key>reef</key>
    <en>Reef break</en>
    <pt>Recife</pt>
  </tr>
  <tr>
    <key>beach</key>
    <en>Beach break</en>
    <pt>Praia</pt>
  </tr>
  <tr>
    <key>yours</key>
    <en>Your file</en>
    <pt>O teu ficheiro</pt>
  </tr>
  <tr>
    <key>sequence</key>
    <en>Sequence of frames</en>
    <pt>Sequência de tramas</pt>
  </tr>
  <tr>
    <key>allFrames</key>
    <en>As in the file</en>
    <pt>Como no ficheiro</pt>
  </tr>
  <tr>
    <key>whole</key>
    <en>Whole</en>
    <pt>Inteira</pt>
  </tr>
  <tr>
    <key>longTube</key>
    <en>Long tube</en>
    <pt>Tubo longo</pt>
  </tr>
  <tr>
    <key>unbroken</key>
    <en>Unbroken</en>
    <pt>Sem rebentar</pt>
  </tr>
  <tr>
    <key>detail</key>
    <en>Detail</en>
    <pt>Detalhe</pt>
  </tr>
  <tr>
    <key>triangles</key>
    <en>{count} triangles</en>
    <pt>{count} triângulos</pt>
  </tr>
  <tr>
    <key>wireframe</key>
    <en>Wireframe</en>
    <pt>Mostrar a malha</pt>
  </tr>
  <tr>
    <key>choose</key>
    <en>Open or drop a profile file</en>
    <pt>Abrir ou largar um perfil</pt>
  </tr>
  <tr>
    <key>refused</key>
    <en>Not used. {reason}</en>
    <pt>Não foi usado. {reason}</pt>
  </tr>
  <tr>
    <key>view</key>
    <en>Camera</en>
    <pt>Câmara</pt>
  </tr>
  <tr>
    <key>ahead</key>
    <en>Front view</en>
    <pt>De frente</pt>
  </tr>
  <tr>
    <key>behind</key>
    <en>Rear view</en>
    <pt>De trás</pt>
  </tr>
  <tr>
    <key>above</key>
    <en>High view</en>
    <pt>De cima</pt>
  </tr>
  <tr>
    <key>language</key>
    <en>Language</en>
    <pt>Idioma</pt>
  </tr>
  <tr>
    <key>restart</key>
    <en>New ride</en>
    <pt>Nova onda</pt>
  </tr>
</root>
