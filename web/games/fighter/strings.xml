<?xml version="1.0" encoding="UTF-8"?>
<root>
  <langs><lang>en</lang><lang>pt</lang></langs>
  <tr><key>title</key><en>Copycat</en><pt>Imitador</pt></tr>
  <tr>
    <key>intro</key>
    <en>The AI starts out knowing no moves. It learns each one by watching you, and then finds out what works. Knock it out, or push it out of the ring.</en>
    <pt>A IA começa sem saber nenhum golpe. Aprende cada um ao observar-te, e depois descobre o que resulta. Ganha por KO, ou empurra-a para fora do ringue.</pt>
  </tr>
  <tr>
    <key>remembers</key>
    <en>The AI will remember this match. Try another style, and see it adapt.</en>
    <pt>A IA vai lembrar-se deste combate. Experimenta outro estilo e vê como se adapta.</pt>
  </tr>
  <tr>
    <key>remembers-for-now</key>
    <en>The AI's memory could not be stored, so it will forget this match when you leave the page.</en>
    <pt>Não foi possível guardar a memória da IA, por isso ela vai esquecer este combate quando saíres da página.</pt>
  </tr>
  <tr>
    <key>cleared-for-now</key>
    <en>The AI has forgotten everything for this visit, but this browser would not clear a stored memory.</en>
    <pt>A IA esqueceu tudo nesta visita, mas este navegador não deixou apagar a memória guardada.</pt>
  </tr>
  <tr>
    <key>cleared</key>
    <en>The AI has forgotten everything. It will stand still until it sees a move.</en>
    <pt>A IA esqueceu tudo. Vai ficar parada até ver um golpe.</pt>
  </tr>
  <tr><key>loading</key><en>Loading…</en><pt>A carregar…</pt></tr>
  <tr><key>failed</key><en>The game could not start. {reason}</en><pt>Não foi possível iniciar o jogo. {reason}</pt></tr>
  <tr><key>ring</key><en>The ring</en><pt>O ringue</pt></tr>
  <tr><key>start-title</key><en>Fight</en><pt>Lutar</pt></tr>
  <tr><key>start-pause</key><en>Restart</en><pt>Recomeçar</pt></tr>
  <tr><key>start-result</key><en>Fight again</en><pt>Lutar outra vez</pt></tr>
  <tr><key>pause</key><en>Pause</en><pt>Pausa</pt></tr>
  <tr><key>paused</key><en>Paused</en><pt>Em pausa</pt></tr>
  <tr><key>resume</key><en>Resume</en><pt>Continuar</pt></tr>
  <tr><key>clear</key><en>Clear the AI's memory</en><pt>Apagar a memória da IA</pt></tr>
  <tr>
    <key>clear-question</key>
    <en>Clear all that the AI has learnt? This cannot be undone.</en>
    <pt>Apagar tudo o que a IA aprendeu? Não é possível voltar atrás.</pt>
  </tr>
  <tr><key>keep</key><en>Keep it</en><pt>Manter</pt></tr>
  <tr><key>forget</key><en>Clear it for good</en><pt>Apagar de vez</pt></tr>
  <tr><key>players</key><en>Who fights</en><pt>Quem luta</pt></tr>
  <tr><key>you-ai</key><en>You against the AI</en><pt>Tu contra a IA</pt></tr>
  <tr><key>blue-red</key><en>Two people</en><pt>Duas pessoas</pt></tr>
  <tr><key>rusher-ai</key><en>Watch: the Rusher against the AI</en><pt>Ver: o Atacante contra a IA</pt></tr>
  <tr><key>thrower-ai</key><en>Watch: the Thrower against the AI</en><pt>Ver: o Atirador contra a IA</pt></tr>
  <tr><key>blocker-ai</key><en>Watch: the Blocker against the AI</en><pt>Ver: o Defensor contra a IA</pt></tr>
  <tr><key>ai-ai</key><en>Watch: the AI against itself</en><pt>Ver: a IA contra si própria</pt></tr>
  <tr>
    <key>idle</key>
    <en>It knows no attack yet. Let it watch someone else first.</en>
    <pt>Ainda não sabe atacar. Deixa-a observar outro lutador primeiro.</pt>
  </tr>
  <tr><key>language</key><en>Language</en><pt>Idioma</pt></tr>
  <tr><key>sound</key><en>Sound</en><pt>Som</pt></tr>
  <tr><key>fast</key><en>Five times as fast</en><pt>Cinco vezes mais rápido</pt></tr>
  <tr><key>you</key><en>You</en><pt>Tu</pt></tr>
  <tr><key>ai</key><en>AI</en><pt>IA</pt></tr>
  <tr><key>blue</key><en>Blue</en><pt>Azul</pt></tr>
  <tr><key>red</key><en>Red</en><pt>Vermelho</pt></tr>
  <tr><key>rusher</key><en>Rusher</en><pt>Atacante</pt></tr>
  <tr><key>thrower</key><en>Thrower</en><pt>Atirador</pt></tr>
  <tr><key>blocker</key><en>Blocker</en><pt>Defensor</pt></tr>
  <tr><key>wins.one</key><en>{count} win</en><pt>{count} vitória</pt></tr>
  <tr><key>wins.zero</key><en>no wins</en><pt>sem vitórias</pt></tr>
  <tr><key>wins.other</key><en>{count} wins</en><pt>{count} vitórias</pt></tr>
  <tr><key>health</key><en>Health</en><pt>Vida</pt></tr>
  <tr><key>energy</key><en>Energy</en><pt>Energia</pt></tr>
  <tr><key>ready</key><en>Ready…</en><pt>Preparar…</pt></tr>
  <tr><key>fight</key><en>Fight!</en><pt>Lutem!</pt></tr>
  <tr><key>knockout</key><en>Knockout!</en><pt>KO!</pt></tr>
  <tr><key>ringOut</key><en>Ring out!</en><pt>Fora do ringue!</pt></tr>
  <tr><key>time</key><en>Time!</en><pt>Tempo!</pt></tr>
  <tr><key>won-you</key><en>You win</en><pt>Ganhaste</pt></tr>
  <tr><key>won-ai</key><en>The AI wins</en><pt>A IA ganhou</pt></tr>
  <tr><key>won-blue</key><en>Blue wins</en><pt>O Azul ganhou</pt></tr>
  <tr><key>won-red</key><en>Red wins</en><pt>O Vermelho ganhou</pt></tr>
  <tr><key>draw</key><en>A draw</en><pt>Empate</pt></tr>
  <tr><key>learnt</key><en>The AI has learnt a move: {move}</en><pt>A IA aprendeu um golpe: {move}</pt></tr>
  <tr><key>refused-near</key><en>Too close for a missile</en><pt>Demasiado perto para um míssil</pt></tr>
  <tr><key>refused-energy</key><en>Not enough energy</en><pt>Sem energia suficiente</pt></tr>
  <tr><key>move</key><en>Move</en><pt>Mover</pt></tr>
  <tr><key>punch</key><en>Punch</en><pt>Soco</pt></tr>
  <tr><key>kick</key><en>Kick</en><pt>Pontapé</pt></tr>
  <tr><key>missile</key><en>Missile</en><pt>Míssil</pt></tr>
  <tr><key>block</key><en>Block</en><pt>Defesa</pt></tr>
  <tr><key>jump</key><en>Jump</en><pt>Salto</pt></tr>
  <tr><key>forward</key><en>Forward</en><pt>Avançar</pt></tr>
  <tr><key>back</key><en>Back</en><pt>Recuar</pt></tr>
  <tr><key>left</key><en>Left</en><pt>Esquerda</pt></tr>
  <tr><key>right</key><en>Right</en><pt>Direita</pt></tr>
  <tr><key>wait</key><en>Wait</en><pt>Esperar</pt></tr>
  <tr><key>move-about</key><en>up and down sidestep</en><pt>cima e baixo desviam</pt></tr>
  <tr><key>punch-about</key><en>short, strongest</en><pt>curto, o mais forte</pt></tr>
  <tr><key>kick-about</key><en>longer, knocks back</en><pt>mais longo, empurra</pt></tr>
  <tr><key>missile-about</key><en>from afar, weakest</en><pt>de longe, o mais fraco</pt></tr>
  <tr><key>block-about</key><en>hold it</en><pt>mantém premido</pt></tr>
  <tr><key>jump-about</key><en>over kicks and missiles</en><pt>evita pontapés e mísseis</pt></tr>
  <tr><key>keyboard</key><en>Keys</en><pt>Teclas</pt></tr>
  <tr><key>gamepad</key><en>Gamepad</en><pt>Comando</pt></tr>
  <tr><key>key-Space</key><en>Space</en><pt>Espaço</pt></tr>
  <tr><key>key-Arrows</key><en>Arrows</en><pt>Setas</pt></tr>
  <tr><key>key-LeftStick</key><en>Stick</en><pt>Manípulo</pt></tr>
  <tr><key>memory</key><en>What the AI has learnt</en><pt>O que a IA aprendeu</pt></tr>
  <tr>
    <key>known.zero</key>
    <en>Nothing yet. It must see a move before it can use it.</en>
    <pt>Ainda nada. Tem de ver um golpe antes de o poder usar.</pt>
  </tr>
  <tr><key>known.one</key><en>It knows {count} of {all} actions.</en><pt>Conhece {count} de {all} ações.</pt></tr>
  <tr><key>known.other</key><en>It knows {count} of {all} actions.</en><pt>Conhece {count} de {all} ações.</pt></tr>
  <tr>
    <key>memory-refused</key>
    <en>The stored memory is damaged, or is from another version of the game. It has been left as it is, and nothing new is stored until you clear it.</en>
    <pt>A memória guardada está danificada ou é de outra versão do jogo. Ficou como estava, e nada de novo é guardado até a apagares.</pt>
  </tr>
  <tr>
    <key>memory-unavailable</key>
    <en>This browser will not store the AI's memory, so it lasts for this visit only.</en>
    <pt>Este navegador não guarda a memória da IA, por isso ela dura só esta visita.</pt>
  </tr>
  <tr><key>distance-punch</key><en>Punch range</en><pt>Alcance do soco</pt></tr>
  <tr><key>distance-kick</key><en>Kick range</en><pt>Alcance do pontapé</pt></tr>
  <tr><key>distance-near</key><en>Out of reach</en><pt>Fora de alcance</pt></tr>
  <tr><key>distance-far</key><en>Far apart</en><pt>Longe</pt></tr>
  <tr><key>enemy-guarding</key><en>Enemy blocks</en><pt>Rival defende</pt></tr>
  <tr><key>enemy-striking</key><en>Enemy strikes</en><pt>Rival ataca</pt></tr>
  <tr><key>enemy-open</key><en>Enemy is open</en><pt>Rival exposto</pt></tr>
  <tr><key>missile-coming</key><en>Missile coming</en><pt>Míssil a chegar</pt></tr>
  <tr><key>edge-behind</key><en>Edge behind</en><pt>Borda atrás</pt></tr>
  <tr><key>good</key><en>pays</en><pt>compensa</pt></tr>
  <tr><key>bad</key><en>costs</en><pt>prejudica</pt></tr>
  <tr><key>now</key><en>right now</en><pt>agora</pt></tr>
</root>
