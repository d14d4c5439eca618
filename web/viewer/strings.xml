<?xml version="1.0" encoding="UTF-8"?>
<!-- The Portuguese is model-translated. A key is its own English text, unless it has an <en>. -->
<root>
  <keylang>en</keylang>
  <langs>en pt</langs>
  <!-- The toolbar and the panels -->
  <tr>
    <key>Language</key>
    <pt>Idioma</pt>
  </tr>
  <tr>
    <key>Nodes</key>
    <pt>Nós</pt>
  </tr>
  <tr>
    <key>Panel</key>
    <pt>Painel</pt>
  </tr>
  <tr>
    <key>Undo</key>
    <pt>Anular</pt>
  </tr>
  <tr>
    <key>Redo</key>
    <pt>Refazer</pt>
  </tr>
  <tr>
    <key>Mode</key>
    <pt>Modo</pt>
  </tr>
  <tr>
    <key>Loading…</key>
    <pt>A carregar…</pt>
  </tr>
  <tr>
    <key>The scene’s XML (X)</key>
    <pt>O XML da cena (X)</pt>
  </tr>
  <tr>
    <key>Examples</key>
    <pt>Exemplos</pt>
  </tr>
  <tr>
    <key>Timeline</key>
    <pt>Linha do tempo</pt>
  </tr>
  <tr>
    <key>No clip</key>
    <pt>Sem clipe</pt>
  </tr>
  <tr>
    <key>To the start</key>
    <pt>Para o início</pt>
  </tr>
  <tr>
    <key>Pause</key>
    <pt>Pausar</pt>
  </tr>
  <tr>
    <key>Play</key>
    <pt>Reproduzir</pt>
  </tr>
  <tr>
    <key>Clip</key>
    <pt>Clipe</pt>
  </tr>
  <tr>
    <key>Time</key>
    <pt>Tempo</pt>
  </tr>
  <tr>
    <key>Speed</key>
    <pt>Velocidade</pt>
  </tr>
  <tr>
    <key>Close</key>
    <pt>Fechar</pt>
  </tr>
  <tr>
    <key>Scene XML</key>
    <pt>XML da cena</pt>
  </tr>
  <tr>
    <key>The code editor could not be fetched. Check the connection, and reload the page.</key>
    <pt>Não foi possível obter o editor de código. Verifique a ligação e recarregue a página.</pt>
  </tr>
  <tr>
    <key>The XML has an error. Mend it, or undo, before editing the scene.</key>
    <pt>O XML tem um erro. Corrija-o, ou anule, antes de editar a cena.</pt>
  </tr>
  <tr>
    <key>The scene is still being read. Try again in a moment.</key>
    <pt>A cena ainda está a ser lida. Tente de novo daqui a pouco.</pt>
  </tr>
  <tr>
    <key>The simulation has moved things. Go back to the start to edit.</key>
    <pt>A simulação moveu objetos. Volte ao início para editar.</pt>
  </tr>
  <tr>
    <key>Inspect</key>
    <pt>Inspecionar</pt>
  </tr>
  <tr>
    <key>Learn</key>
    <pt>Aprender</pt>
  </tr>
  <tr>
    <key>Navigate</key>
    <pt>Navegar</pt>
  </tr>
  <tr>
    <key>Translate (mode)</key>
    <en>Translate</en>
    <pt>Transladar</pt>
  </tr>
  <tr>
    <key>Rotate</key>
    <pt>Rodar</pt>
  </tr>
  <tr>
    <key>Scale (mode)</key>
    <en>Scale</en>
    <pt>Escalar</pt>
  </tr>
  <tr>
    <key>↓ child · ↑ parent · ← → siblings</key>
    <pt>↓ filho · ↑ pai · ← → irmãos</pt>
  </tr>
  <tr>
    <key>← → x · ↓ ↑ y · PageDown, PageUp z · Shift: fine steps</key>
    <pt>← → x · ↓ ↑ y · PageDown, PageUp z · Shift: passos finos</pt>
  </tr>
  <tr>
    <key>↑ ↓ about x · ← → about y · PageDown, PageUp about z · Shift: fine steps</key>
    <pt>↑ ↓ em torno de x · ← → de y · PageDown, PageUp de z · Shift: passos finos</pt>
  </tr>
  <!-- Files -->
  <tr>
    <key>File</key>
    <pt>Ficheiro</pt>
  </tr>
  <tr>
    <key>New scene</key>
    <pt>Nova cena</pt>
  </tr>
  <tr>
    <key>Open files or a zip…</key>
    <pt>Abrir ficheiros ou um zip…</pt>
  </tr>
  <tr>
    <key>Open a folder…</key>
    <pt>Abrir uma pasta…</pt>
  </tr>
  <tr>
    <key>Open an address…</key>
    <pt>Abrir um endereço…</pt>
  </tr>
  <tr>
    <key>Unsaved work…</key>
    <pt>Trabalho por guardar…</pt>
  </tr>
  <tr>
    <key>Save</key>
    <pt>Guardar</pt>
  </tr>
  <tr>
    <key>Save under a new name…</key>
    <pt>Guardar com outro nome…</pt>
  </tr>
  <tr>
    <key>Revert to the file</key>
    <pt>Repor o ficheiro</pt>
  </tr>
  <tr>
    <key>Overwrite the file</key>
    <pt>Substituir o ficheiro</pt>
  </tr>
  <tr>
    <key>You have unsaved work on another version of {name}.</key>
    <pt>Tem trabalho por guardar noutra versão de {name}.</pt>
  </tr>
  <tr>
    <key>Open that version</key>
    <pt>Abrir essa versão</pt>
  </tr>
  <tr>
    <key>Download XML</key>
    <pt>Transferir XML</pt>
  </tr>
  <tr>
    <key>Download zip with assets</key>
    <pt>Transferir zip com os recursos</pt>
  </tr>
  <tr>
    <key>Download .fwgl</key>
    <pt>Transferir .fwgl</pt>
  </tr>
  <tr>
    <key>Download GLB</key>
    <pt>Transferir GLB</pt>
  </tr>
  <tr>
    <key>Download PNG</key>
    <pt>Transferir PNG</pt>
  </tr>
  <tr>
    <key>Download SVG</key>
    <pt>Transferir SVG</pt>
  </tr>
  <tr>
    <key>Copy as JavaScript</key>
    <pt>Copiar como JavaScript</pt>
  </tr>
  <tr>
    <key>Share as a link</key>
    <pt>Partilhar como ligação</pt>
  </tr>
  <tr>
    <key>Download the XML</key>
    <pt>Transferir o XML</pt>
  </tr>
  <tr>
    <key>There are unsaved changes.</key>
    <pt>Há alterações por guardar.</pt>
  </tr>
  <tr>
    <key>FWGL viewer</key>
    <pt>Visualizador FWGL</pt>
  </tr>
  <tr>
    <key>There is no scene or model among those files.</key>
    <pt>Não há nenhuma cena nem modelo entre esses ficheiros.</pt>
  </tr>
  <tr>
    <key>The XML has an error, so the file was left as it is. Mend it, or undo.</key>
    <pt>O XML tem um erro, por isso o ficheiro ficou como estava. Corrija-o, ou anule.</pt>
  </tr>
  <tr>
    <key>The XML has an error. Mend it, or undo, first.</key>
    <pt>O XML tem um erro. Primeiro corrija-o, ou anule.</pt>
  </tr>
  <tr>
    <key>This is the file as it stands. Undo brings your changes back.</key>
    <pt>Este é o ficheiro tal como está. Anular traz as suas alterações de volta.</pt>
  </tr>
  <tr>
    <key>Copied to the clipboard.</key>
    <pt>Copiado para a área de transferência.</pt>
  </tr>
  <tr>
    <key>Select the text, and copy it.</key>
    <pt>Selecione o texto e copie-o.</pt>
  </tr>
  <tr>
    <key>Copy</key>
    <pt>Copiar</pt>
  </tr>
  <tr>
    <key>Discard for good</key>
    <pt>Descartar de vez</pt>
  </tr>
  <tr>
    <key>Open an address</key>
    <pt>Abrir um endereço</pt>
  </tr>
  <tr>
    <key>Address of a scene or a model</key>
    <pt>Endereço de uma cena ou de um modelo</pt>
  </tr>
  <tr>
    <key>Its server must let other sites read it (CORS).</key>
    <pt>O servidor tem de deixar que outros sites o leiam (CORS).</pt>
  </tr>
  <tr>
    <key>Open</key>
    <pt>Abrir</pt>
  </tr>
  <tr>
    <key>Save under a new name</key>
    <pt>Guardar com outro nome</pt>
  </tr>
  <tr>
    <key>File name</key>
    <pt>Nome do ficheiro</pt>
  </tr>
  <tr>
    <key>It goes into the folder that is being served. No file is replaced.</key>
    <pt>Vai para a pasta que está a ser servida. Nenhum ficheiro é substituído.</pt>
  </tr>
  <tr>
    <key>The file has changed on disk</key>
    <pt>O ficheiro mudou no disco</pt>
  </tr>
  <tr>
    <key>Saving would lose that change, so nothing was written.</key>
    <pt>Guardar faria perder essa alteração, por isso nada foi escrito.</pt>
  </tr>
  <tr>
    <key>Which one shall be opened?</key>
    <pt>Qual deles quer abrir?</pt>
  </tr>
  <tr>
    <key>Unsaved work</key>
    <pt>Trabalho por guardar</pt>
  </tr>
  <tr>
    <key>These changes are kept in this browser.</key>
    <pt>Estas alterações estão conservadas neste navegador.</pt>
  </tr>
  <tr>
    <key>There is none. Changes are kept here until you save them.</key>
    <pt>Não há nenhum. As alterações ficam aqui até as guardar.</pt>
  </tr>
  <tr>
    <key>The scene as JavaScript</key>
    <pt>A cena em JavaScript</pt>
  </tr>
  <tr>
    <key>Program</key>
    <pt>Programa</pt>
  </tr>
  <tr>
    <key>Run it as a module, in a page that has a canvas.</key>
    <pt>Execute-o como módulo, numa página que tenha um canvas.</pt>
  </tr>
  <tr>
    <key>Link</key>
    <pt>Ligação</pt>
  </tr>
  <tr>
    <key>The scene is inside the link. Nothing is uploaded.</key>
    <pt>A cena vai dentro da ligação. Nada é enviado.</pt>
  </tr>
  <tr>
    <key>Drop to open</key>
    <pt>Largue para abrir</pt>
  </tr>
  <tr>
    <key>A scene or a model with its textures, a folder or a zip</key>
    <pt>Uma cena ou um modelo com as suas texturas, uma pasta ou um zip</pt>
  </tr>
  <tr>
    <key>This viewer runs on your own computer, so the link opens only here.</key>
    <pt>Este visualizador corre no seu computador, por isso a ligação só abre aqui.</pt>
  </tr>
  <tr>
    <key>This scene is too large for a link. Share it as a zip.</key>
    <pt>Esta cena é grande demais para uma ligação. Partilhe-a num zip.</pt>
  </tr>
  <tr>
    <key>This link was made by a later version of the viewer.</key>
    <pt>Esta ligação foi criada por uma versão mais recente do visualizador.</pt>
  </tr>
  <tr>
    <key>This link holds more than a link may.</key>
    <pt>Esta ligação contém mais do que o permitido.</pt>
  </tr>
  <tr>
    <key>This link is damaged. It may have been cut short on its way.</key>
    <pt>Esta ligação está danificada. Pode ter sido cortada pelo caminho.</pt>
  </tr>
  <tr>
    <key>Dismiss</key>
    <pt>Dispensar</pt>
  </tr>
  <tr>
    <key>The file has changed since you began to edit it. You are seeing your own version.</key>
    <pt>O ficheiro mudou desde que começou a editá-lo. Está a ver a sua própria versão.</pt>
  </tr>
  <tr>
    <key>Your changes from before are back.</key>
    <pt>As suas alterações anteriores foram recuperadas.</pt>
  </tr>
  <tr>
    <key>Reload</key>
    <pt>Recarregar</pt>
  </tr>
  <tr>
    <key>That is more than 10,000 files or 500 MB. Pick the scene and its own files.</key>
    <pt>São mais de 10 000 ficheiros ou 500 MB. Escolha a cena e os ficheiros dela.</pt>
  </tr>
  <tr>
    <key>Nothing was saved, because fwgl view is no longer running. Start it again, or download the XML.</key>
    <pt>Nada foi guardado, porque o fwgl view já não está a correr. Inicie-o de novo, ou transfira o XML.</pt>
  </tr>
  <tr>
    <key>This browser cannot keep your unsaved changes. Discard them?</key>
    <pt>Este navegador não consegue conservar as alterações por guardar. Descartá-las?</pt>
  </tr>
  <tr>
    <key>Saved {name}.</key>
    <pt>{name} foi guardado.</pt>
  </tr>
  <tr>
    <key>A name may not start with a dot, or have any of {signs}</key>
    <pt>Um nome não pode começar por um ponto, nem ter nenhum de {signs}</pt>
  </tr>
  <tr>
    <key>Downloaded {name}.</key>
    <pt>{name} foi transferido.</pt>
  </tr>
  <tr>
    <key>open</key>
    <pt>aberto</pt>
  </tr>
  <tr>
    <key>open in another tab</key>
    <pt>aberto noutro separador</pt>
  </tr>
  <tr>
    <key>downloaded</key>
    <pt>transferido</pt>
  </tr>
  <tr>
    <key>Discard {name}</key>
    <pt>Descartar {name}</pt>
  </tr>
  <tr>
    <key>It needs {files} beside it. A zip would hold everything.</key>
    <pt>Precisa de {files} ao lado. Um zip levaria tudo.</pt>
  </tr>
  <tr>
    <key>{files} and {count} more files</key>
    <pt>{files} e mais {count} ficheiros</pt>
  </tr>
  <tr>
    <key>Its page needs {files} beside it.</key>
    <pt>A página precisa de {files} ao lado.</pt>
  </tr>
  <tr>
    <key>This browser did not keep a copy of your work ({cause}). Save it before you leave.</key>
    <pt>Este navegador não conservou uma cópia do seu trabalho ({cause}). Guarde-o antes de sair.</pt>
  </tr>
  <tr>
    <key>{href} can no longer be read (HTTP {status}).</key>
    <pt>Já não é possível ler {href} (HTTP {status}).</pt>
  </tr>
  <tr>
    <key>Some stored work is damaged, or from a later version of the viewer ({count} in all). It has been left as it is.</key>
    <pt>Há trabalho conservado que está danificado, ou é de uma versão mais recente do visualizador ({count} ao todo). Ficou como estava.</pt>
  </tr>
  <tr>
    <key>{name} has changed on disk. Your edits will outlast a reload.</key>
    <pt>{name} mudou no disco. As suas alterações mantêm-se depois de recarregar.</pt>
  </tr>
  <tr>
    <key>And {count} more.</key>
    <pt>E mais {count}.</pt>
  </tr>
  <tr>
    <key>{name} cannot be read as a zip ({cause}).</key>
    <pt>Não é possível ler {name} como zip ({cause}).</pt>
  </tr>
  <tr>
    <key>{name} was not saved.</key>
    <pt>{name} não foi guardado.</pt>
  </tr>
  <tr>
    <key>Your files</key>
    <pt>Os seus ficheiros</pt>
  </tr>
  <tr>
    <key>Samples</key>
    <pt>Amostras</pt>
  </tr>
  <tr>
    <key>Lessons</key>
    <pt>Lições</pt>
  </tr>
  <!-- The tree -->
  <tr>
    <key>Scene</key>
    <pt>Cena</pt>
  </tr>
  <tr>
    <key>Scene graph</key>
    <pt>Grafo de cena</pt>
  </tr>
  <tr>
    <key>Add</key>
    <pt>Adicionar</pt>
  </tr>
  <tr>
    <key>Add a model</key>
    <pt>Adicionar um modelo</pt>
  </tr>
  <tr>
    <key>Address</key>
    <pt>Endereço</pt>
  </tr>
  <tr>
    <key>A whole address, or one that starts from the scene’s folder.</key>
    <pt>Um endereço completo, ou a partir da pasta da cena.</pt>
  </tr>
  <tr>
    <key>Add model</key>
    <pt>Adicionar modelo</pt>
  </tr>
  <tr>
    <key>Model from a file…</key>
    <pt>Modelo de um ficheiro…</pt>
  </tr>
  <tr>
    <key>Model from an address…</key>
    <pt>Modelo de um endereço…</pt>
  </tr>
  <tr>
    <key>None of these files is a model. Pick a GLB, glTF, OBJ, STL or PLY file, with the files it uses.</key>
    <pt>Nenhum destes ficheiros é um modelo. Escolha um GLB, glTF, OBJ, STL ou PLY, com os ficheiros que ele usa.</pt>
  </tr>
  <tr>
    <key>Unfold all</key>
    <pt>Expandir tudo</pt>
  </tr>
  <tr>
    <key>Fold all</key>
    <pt>Recolher tudo</pt>
  </tr>
  <tr>
    <key>Rename</key>
    <pt>Mudar o nome</pt>
  </tr>
  <tr>
    <key>Duplicate</key>
    <pt>Duplicar</pt>
  </tr>
  <tr>
    <key>Move to…</key>
    <pt>Mover para…</pt>
  </tr>
  <tr>
    <key>Show</key>
    <pt>Mostrar</pt>
  </tr>
  <tr>
    <key>Hide</key>
    <pt>Ocultar</pt>
  </tr>
  <tr>
    <key>Scene (top level)</key>
    <pt>Cena (nível de topo)</pt>
  </tr>
  <tr>
    <key>Nothing matches.</key>
    <pt>Nada corresponde.</pt>
  </tr>
  <tr>
    <key>Find</key>
    <pt>Procurar</pt>
  </tr>
  <tr>
    <key>An id or a kind</key>
    <pt>Um id ou um tipo</pt>
  </tr>
  <tr>
    <key>Destination</key>
    <pt>Destino</pt>
  </tr>
  <tr>
    <key>Put it</key>
    <pt>Colocar</pt>
  </tr>
  <tr>
    <key>It stays where it is in the world.</key>
    <pt>Fica onde está no mundo.</pt>
  </tr>
  <tr>
    <key>Move</key>
    <pt>Mover</pt>
  </tr>
  <tr>
    <key>the scene</key>
    <pt>a cena</pt>
  </tr>
  <tr>
    <key>A model’s parts keep the order of its file.</key>
    <pt>As partes de um modelo mantêm a ordem do seu ficheiro.</pt>
  </tr>
  <tr>
    <key>Search</key>
    <pt>Procurar</pt>
  </tr>
  <tr>
    <key>Search by id or kind</key>
    <pt>Pesquisar por id ou tipo</pt>
  </tr>
  <tr>
    <key>Clear</key>
    <pt>Limpar</pt>
  </tr>
  <tr>
    <key>New name</key>
    <pt>Novo nome</pt>
  </tr>
  <tr>
    <key>No node has that in its id or its kind.</key>
    <pt>Nenhum nó tem isso no id nem no tipo.</pt>
  </tr>
  <tr>
    <key>This scene is empty. Start with a shape from Add.</key>
    <pt>Esta cena está vazia. Comece por uma forma de Adicionar.</pt>
  </tr>
  <tr>
    <key>Added “{name}”.</key>
    <pt>“{name}” foi adicionado.</pt>
  </tr>
  <tr>
    <key>Delete</key>
    <pt>Eliminar</pt>
  </tr>
  <tr>
    <key>{count} matches.zero</key>
    <en>{count} matches</en>
    <pt>{count} resultados</pt>
  </tr>
  <tr>
    <key>{count} matches.one</key>
    <en>{count} match</en>
    <pt>{count} resultado</pt>
  </tr>
  <tr>
    <key>{count} matches.other</key>
    <en>{count} matches</en>
    <pt>{count} resultados</pt>
  </tr>
  <tr>
    <key>{count} nodes.zero</key>
    <en>{count} nodes</en>
    <pt>{count} nós</pt>
  </tr>
  <tr>
    <key>{count} nodes.one</key>
    <en>{count} node</en>
    <pt>{count} nó</pt>
  </tr>
  <tr>
    <key>{count} nodes.other</key>
    <en>{count} nodes</en>
    <pt>{count} nós</pt>
  </tr>
  <tr>
    <key>{name} (in {parent})</key>
    <pt>{name} (em {parent})</pt>
  </tr>
  <tr>
    <key>Move “{name}”</key>
    <pt>Mover “{name}”</pt>
  </tr>
  <tr>
    <key>These are the first {count}. Type to find others.</key>
    <pt>Estes são os primeiros {count}. Escreva para encontrar outros.</pt>
  </tr>
  <tr>
    <key>inside</key>
    <pt>dentro</pt>
  </tr>
  <tr>
    <key>before</key>
    <pt>antes</pt>
  </tr>
  <tr>
    <key>after</key>
    <pt>depois</pt>
  </tr>
  <tr>
    <key>inside the scene</key>
    <pt>para dentro da cena</pt>
  </tr>
  <tr>
    <key>inside {name}</key>
    <pt>para dentro de {name}</pt>
  </tr>
  <tr>
    <key>before {name}</key>
    <pt>para antes de {name}</pt>
  </tr>
  <tr>
    <key>after {name}</key>
    <pt>para depois de {name}</pt>
  </tr>
  <tr>
    <key>{name} cannot go inside itself.</key>
    <pt>{name} não pode ir para dentro de si próprio.</pt>
  </tr>
  <tr>
    <key>{name} is scaled to nothing, so nothing can move into it.</key>
    <pt>{name} tem escala nula, por isso nada pode ir lá para dentro.</pt>
  </tr>
  <tr>
    <key>{name} has to stay where it is for the clips of {model} to work.</key>
    <pt>{name} tem de ficar onde está para que os clipes de {model} funcionem.</pt>
  </tr>
  <tr>
    <key>Moved {name} {place}.</key>
    <pt>{name} foi movido {place}.</pt>
  </tr>
  <tr>
    <key>Duplicated {name}.</key>
    <pt>{name} foi duplicado.</pt>
  </tr>
  <tr>
    <key>Deleted {name}. The {element} of {owner} still names {missed}.</key>
    <pt>{name} foi eliminado. O elemento {element} de {owner} ainda refere {missed}.</pt>
  </tr>
  <tr>
    <key>Deleted {name}.</key>
    <pt>{name} foi eliminado.</pt>
  </tr>
  <tr>
    <key>{name} is shown.</key>
    <pt>{name} está visível.</pt>
  </tr>
  <tr>
    <key>{name} is hidden.</key>
    <pt>{name} está oculto.</pt>
  </tr>
  <tr>
    <key>Another node is called “{id}” too.</key>
    <pt>Há outro nó também chamado “{id}”.</pt>
  </tr>
  <tr>
    <key>Renamed to {name}.</key>
    <pt>O nome passou a {name}.</pt>
  </tr>
  <tr>
    <key>{kind}, hidden</key>
    <pt>{kind}, oculto</pt>
  </tr>
  <!-- The inspector -->
  <tr>
    <key>The text has changed meanwhile. Try again.</key>
    <pt>Entretanto o texto mudou. Tente de novo.</pt>
  </tr>
  <tr>
    <key>This is a part of a model, as its file has it.</key>
    <pt>Isto é uma parte de um modelo, tal como está no ficheiro dele.</pt>
  </tr>
  <tr>
    <key>This is a part of a model, as its file has it. Change it first, so that it has an element.</key>
    <pt>Isto é uma parte de um modelo, tal como está no ficheiro dele. Altere-a primeiro, para que tenha um elemento.</pt>
  </tr>
  <tr>
    <key>Other attributes</key>
    <pt>Outros atributos</pt>
  </tr>
  <tr>
    <key>as text</key>
    <pt>como texto</pt>
  </tr>
  <tr>
    <key>Location</key>
    <pt>Localização</pt>
  </tr>
  <tr>
    <key>Target</key>
    <pt>Alvo</pt>
  </tr>
  <tr>
    <key>Up</key>
    <pt>Cima</pt>
  </tr>
  <tr>
    <key>Camera</key>
    <pt>Câmara</pt>
  </tr>
  <tr>
    <key>the scene’s view</key>
    <pt>a vista da cena</pt>
  </tr>
  <tr>
    <key>your view, not saved</key>
    <pt>a sua vista, não guardada</pt>
  </tr>
  <tr>
    <key>Keep this view</key>
    <pt>Manter esta vista</pt>
  </tr>
  <tr>
    <key>Back to the scene’s</key>
    <pt>Voltar à da cena</pt>
  </tr>
  <tr>
    <key>Remove</key>
    <pt>Remover</pt>
  </tr>
  <tr>
    <key>Attach</key>
    <pt>Anexar</pt>
  </tr>
  <tr>
    <key>This is the scene’s camera</key>
    <pt>Esta é a câmara da cena</pt>
  </tr>
  <tr>
    <key>Make it the scene’s camera</key>
    <pt>Torná-la a câmara da cena</pt>
  </tr>
  <tr>
    <key>Object</key>
    <pt>Objeto</pt>
  </tr>
  <tr>
    <key>Selected</key>
    <pt>Seleção</pt>
  </tr>
  <tr>
    <key>Light</key>
    <pt>Luz</pt>
  </tr>
  <tr>
    <key>Matrices</key>
    <pt>Matrizes</pt>
  </tr>
  <tr>
    <key>Local matrix</key>
    <pt>Matriz local</pt>
  </tr>
  <tr>
    <key>World matrix</key>
    <pt>Matriz do mundo</pt>
  </tr>
  <tr>
    <key>the viewer’s, until you edit it</key>
    <pt>do visualizador, até ser editada</pt>
  </tr>
  <tr>
    <key>Keep this light</key>
    <pt>Manter esta luz</pt>
  </tr>
  <tr>
    <key>Remove material</key>
    <pt>Remover o material</pt>
  </tr>
  <tr>
    <key>Add a material</key>
    <pt>Adicionar um material</pt>
  </tr>
  <tr>
    <key>Material</key>
    <pt>Material</pt>
  </tr>
  <tr>
    <key>with a shader</key>
    <pt>com um shader</pt>
  </tr>
  <tr>
    <key>Maps and more</key>
    <pt>Mapas e mais</pt>
  </tr>
  <tr>
    <key>Joint</key>
    <pt>Articulação</pt>
  </tr>
  <tr>
    <key>To rest</key>
    <pt>Para o repouso</pt>
  </tr>
  <tr>
    <key>Morphs</key>
    <pt>Deformações</pt>
  </tr>
  <tr>
    <key>not set</key>
    <pt>não definido</pt>
  </tr>
  <tr>
    <key>Alpha</key>
    <pt>Alfa</pt>
  </tr>
  <tr>
    <key>An image of its own</key>
    <pt>Uma imagem própria</pt>
  </tr>
  <tr>
    <key>Studio</key>
    <pt>Estúdio</pt>
  </tr>
  <tr>
    <key>None</key>
    <pt>Nenhuma</pt>
  </tr>
  <tr>
    <key>Six images</key>
    <pt>Seis imagens</pt>
  </tr>
  <tr>
    <key>From a file</key>
    <pt>De um ficheiro</pt>
  </tr>
  <tr>
    <key>{element} attribute {name}</key>
    <pt>{element}: atributo {name}</pt>
  </tr>
  <tr>
    <key>{field} slider</key>
    <pt>{field}, cursor</pt>
  </tr>
  <tr>
    <key>Pick {field}</key>
    <pt>Escolher {field}</pt>
  </tr>
  <tr>
    <key>{owner} {property}</key>
    <pt>{owner}: {property}</pt>
  </tr>
  <tr>
    <key>Set {field}</key>
    <pt>Definir {field}</pt>
  </tr>
  <tr>
    <key>red</key>
    <pt>vermelho</pt>
  </tr>
  <tr>
    <key>green</key>
    <pt>verde</pt>
  </tr>
  <tr>
    <key>blue</key>
    <pt>azul</pt>
  </tr>
  <tr>
    <key>About {axis}</key>
    <pt>Em torno de {axis}</pt>
  </tr>
  <tr>
    <key>Joint angle {number}</key>
    <pt>Ângulo {number} da articulação</pt>
  </tr>
  <tr>
    <key>Morph {name}</key>
    <pt>Deformação {name}</pt>
  </tr>
  <tr>
    <key>{title} file</key>
    <pt>{title}: ficheiro</pt>
  </tr>
  <tr>
    <key>{title} settings</key>
    <pt>{title}: definições</pt>
  </tr>
  <tr>
    <key>Remove {title}</key>
    <pt>Remover {title}</pt>
  </tr>
  <!-- The views -->
  <tr>
    <key>A step is a number above 0</key>
    <pt>Um passo é um número acima de 0</pt>
  </tr>
  <tr>
    <key>The scene's camera</key>
    <pt>A câmara da cena</pt>
  </tr>
  <tr>
    <key>The scene has no camera. Add one to look through it.</key>
    <pt>A cena não tem câmara. Adicione uma para ver através dela.</pt>
  </tr>
  <tr>
    <key>Frame the selection</key>
    <pt>Enquadrar a seleção</pt>
  </tr>
  <tr>
    <key>Look from</key>
    <pt>Ver de</pt>
  </tr>
  <tr>
    <key>Local axes</key>
    <pt>Eixos locais</pt>
  </tr>
  <tr>
    <key>Snap</key>
    <pt>Encaixar</pt>
  </tr>
  <tr>
    <key>Grid and axes</key>
    <pt>Grelha e eixos</pt>
  </tr>
  <tr>
    <key>Markers</key>
    <pt>Marcadores</pt>
  </tr>
  <tr>
    <key>Compass</key>
    <pt>Bússola</pt>
  </tr>
  <tr>
    <key>Second view</key>
    <pt>Segunda vista</pt>
  </tr>
  <tr>
    <key>Split view</key>
    <pt>Dividir a vista</pt>
  </tr>
  <tr>
    <key>drag to orbit, right-drag to pan, scroll to zoom</key>
    <pt>arrastar orbita, botão direito desloca, roda aproxima</pt>
  </tr>
  <tr>
    <key>Editable view</key>
    <pt>Vista editável</pt>
  </tr>
  <tr>
    <key>Fixed view</key>
    <pt>Vista fixa</pt>
  </tr>
  <tr>
    <key>{label}. Holding Ctrl turns snapping on or off</key>
    <pt>{label}. Manter Ctrl premido liga ou desliga o encaixe</pt>
  </tr>
  <tr>
    <key>Front</key>
    <pt>Frente</pt>
  </tr>
  <tr>
    <key>Back</key>
    <pt>Trás</pt>
  </tr>
  <tr>
    <key>Right</key>
    <pt>Direita</pt>
  </tr>
  <tr>
    <key>Left</key>
    <pt>Esquerda</pt>
  </tr>
  <tr>
    <key>Top</key>
    <pt>Cima</pt>
  </tr>
  <tr>
    <key>Bottom</key>
    <pt>Baixo</pt>
  </tr>
  <tr>
    <key>Snap distance</key>
    <pt>Distância de encaixe</pt>
  </tr>
  <tr>
    <key>Snap angle</key>
    <pt>Ângulo de encaixe</pt>
  </tr>
  <tr>
    <key>Snap scale</key>
    <pt>Escala de encaixe</pt>
  </tr>
  <tr>
    <key>{count} triangles</key>
    <pt>{count} triângulos</pt>
  </tr>
  <tr>
    <key>grid {cell}</key>
    <pt>grelha {cell}</pt>
  </tr>
  <!-- The Learn tab -->
  <tr>
    <key>Frustum</key>
    <pt>Volume de visão</pt>
  </tr>
  <tr>
    <key>what the first view can see</key>
    <pt>da primeira vista</pt>
  </tr>
  <tr>
    <key>Show frustum</key>
    <pt>Mostrar o volume</pt>
  </tr>
  <tr>
    <key>in the second view</key>
    <pt>na segunda vista</pt>
  </tr>
  <tr>
    <key>Orthographic</key>
    <pt>Ortográfica</pt>
  </tr>
  <tr>
    <key>far things stay as large</key>
    <pt>o que está longe não encolhe</pt>
  </tr>
  <tr>
    <key>View height</key>
    <pt>Altura da vista</pt>
  </tr>
  <tr>
    <key>Field of view</key>
    <pt>Campo de visão</pt>
  </tr>
  <tr>
    <key>Near plane</key>
    <pt>Plano próximo</pt>
  </tr>
  <tr>
    <key>Far plane</key>
    <pt>Plano distante</pt>
  </tr>
  <tr>
    <key>Reset the first view</key>
    <pt>Repor a primeira vista</pt>
  </tr>
  <tr>
    <key>behind the camera</key>
    <pt>atrás da câmara</pt>
  </tr>
  <tr>
    <key>nearer than the near plane</key>
    <pt>aquém do plano próximo</pt>
  </tr>
  <tr>
    <key>beyond the far plane</key>
    <pt>além do plano distante</pt>
  </tr>
  <tr>
    <key>left of the picture</key>
    <pt>à esquerda da imagem</pt>
  </tr>
  <tr>
    <key>right of the picture</key>
    <pt>à direita da imagem</pt>
  </tr>
  <tr>
    <key>below the picture</key>
    <pt>abaixo da imagem</pt>
  </tr>
  <tr>
    <key>above the picture</key>
    <pt>acima da imagem</pt>
  </tr>
  <tr>
    <key>Things to try</key>
    <pt>Coisas a experimentar</pt>
  </tr>
  <tr>
    <key>Select a surface to see its normals.</key>
    <pt>Selecione uma superfície para ver as suas normais.</pt>
  </tr>
  <tr>
    <key>nothing</key>
    <pt>nada</pt>
  </tr>
  <tr>
    <key>Normals</key>
    <pt>Normais</pt>
  </tr>
  <tr>
    <key>which way each vertex faces</key>
    <pt>para onde cada vértice está virado</pt>
  </tr>
  <tr>
    <key>Parent</key>
    <pt>Pai</pt>
  </tr>
  <tr>
    <key>its parent</key>
    <pt>o seu pai</pt>
  </tr>
  <tr>
    <key>the scene itself</key>
    <pt>a própria cena</pt>
  </tr>
  <tr>
    <key>Local</key>
    <pt>Local</pt>
  </tr>
  <tr>
    <key>this node in its parent</key>
    <pt>este nó no seu pai</pt>
  </tr>
  <tr>
    <key>World</key>
    <pt>Mundo</pt>
  </tr>
  <tr>
    <key>this node in the world</key>
    <pt>este nó no mundo</pt>
  </tr>
  <tr>
    <key>The columns are the x, y and z axes, and the position. Boxed numbers have just changed.</key>
    <pt>As colunas são os eixos x, y e z, e a posição. Os números assinalados acabaram de mudar.</pt>
  </tr>
  <tr>
    <key>Parent × local = world</key>
    <pt>Pai × local = mundo</pt>
  </tr>
  <tr>
    <key>Select a node to see its matrices.</key>
    <pt>Selecione um nó para ver as suas matrizes.</pt>
  </tr>
  <tr>
    <key>Just changed</key>
    <pt>Acabou de mudar</pt>
  </tr>
  <tr>
    <key>This shape is posed, so its normals are estimated from its triangles.</key>
    <pt>Esta forma está em pose, por isso as normais são estimadas a partir dos triângulos.</pt>
  </tr>
  <tr>
    <key>Light terms</key>
    <pt>Termos da luz</pt>
  </tr>
  <tr>
    <key>Switch on</key>
    <pt>Ligar</pt>
  </tr>
  <tr>
    <key>Previous vertex</key>
    <pt>Vértice anterior</pt>
  </tr>
  <tr>
    <key>Vertex number</key>
    <pt>Número do vértice</pt>
  </tr>
  <tr>
    <key>Next vertex</key>
    <pt>Vértice seguinte</pt>
  </tr>
  <tr>
    <key>The vertex in each space</key>
    <pt>O vértice em cada espaço</pt>
  </tr>
  <tr>
    <key>Space</key>
    <pt>Espaço</pt>
  </tr>
  <tr>
    <key>Model</key>
    <pt>Modelo</pt>
  </tr>
  <tr>
    <key>View</key>
    <pt>Vista</pt>
  </tr>
  <tr>
    <key>Device</key>
    <pt>Dispositivo</pt>
  </tr>
  <tr>
    <key>Screen</key>
    <pt>Ecrã</pt>
  </tr>
  <tr>
    <key>Projection</key>
    <pt>Projeção</pt>
  </tr>
  <tr>
    <key>in its shape</key>
    <pt>na sua forma</pt>
  </tr>
  <tr>
    <key>by world matrix</key>
    <pt>pela matriz do mundo</pt>
  </tr>
  <tr>
    <key>by view matrix</key>
    <pt>pela matriz da vista</pt>
  </tr>
  <tr>
    <key>by projection</key>
    <pt>pela projeção</pt>
  </tr>
  <tr>
    <key>÷ w, from −1 to 1</key>
    <pt>÷ w, de −1 a 1</pt>
  </tr>
  <tr>
    <key>pixels from top left</key>
    <pt>píxeis, do canto de cima</pt>
  </tr>
  <tr>
    <key>the world as the camera sees it</key>
    <pt>o mundo como a câmara o vê</pt>
  </tr>
  <tr>
    <key>the frustum into a cube</key>
    <pt>o volume de visão num cubo</pt>
  </tr>
  <tr>
    <key>From vertex to pixel</key>
    <pt>Do vértice ao píxel</pt>
  </tr>
  <tr>
    <key>Follow a vertex</key>
    <pt>Seguir um vértice</pt>
  </tr>
  <tr>
    <key>ringed in both views</key>
    <pt>com um anel nas vistas</pt>
  </tr>
  <tr>
    <key>Select a shape to follow one of its vertices.</key>
    <pt>Selecione uma forma para seguir um dos seus vértices.</pt>
  </tr>
  <tr>
    <key>The far plane is {far} away, so the drawing stops short, at the dashed line {depth} away.</key>
    <pt>O plano distante está a {far}, por isso o desenho acaba antes, na linha tracejada, a {depth}.</pt>
  </tr>
  <tr>
    <key>Select {id}</key>
    <pt>Selecionar {id}</pt>
  </tr>
  <tr>
    <key>lesson</key>
    <pt>lição</pt>
  </tr>
  <tr>
    <key>Lesson</key>
    <pt>Lição</pt>
  </tr>
  <tr>
    <key>Ambient</key>
    <pt>Ambiente</pt>
  </tr>
  <tr>
    <key>Diffuse</key>
    <pt>Difusa</pt>
  </tr>
  <tr>
    <key>Specular</key>
    <pt>Especular</pt>
  </tr>
  <tr>
    <key>light from all around</key>
    <pt>luz de todos os lados</pt>
  </tr>
  <tr>
    <key>most where it faces the light</key>
    <pt>mais forte de frente para a luz</pt>
  </tr>
  <tr>
    <key>the highlight, toward the eye</key>
    <pt>o brilho, na direção do olho</pt>
  </tr>
  <tr>
    <key>{parent} in the world</key>
    <pt>{parent} no mundo</pt>
  </tr>
  <tr>
    <key>{name} transform</key>
    <pt>Transformação: {name}</pt>
  </tr>
  <tr>
    <key>One vertex in {stride} has a line.</key>
    <pt>Um vértice em cada {stride} tem uma linha.</pt>
  </tr>
  <tr>
    <key>Light switched off: {terms}</key>
    <pt>Luz desligada: {terms}</pt>
  </tr>
  <tr>
    <key>from 0 to {last}</key>
    <pt>de 0 a {last}</pt>
  </tr>
  <tr>
    <key>Clip (space)</key>
    <en>Clip</en>
    <pt>Recorte</pt>
  </tr>
  <tr>
    <key>It is clipped: it is {where}.</key>
    <pt>É recortado: está {where}.</pt>
  </tr>
  <tr>
    <key>It is inside the frustum. The first view is {size} pixels.</key>
    <pt>Está dentro do volume de visão. A primeira vista tem {size} píxeis.</pt>
  </tr>
  <!-- Samples -->
  <tr>
    <key>Crates</key>
    <pt>Caixotes</pt>
  </tr>
  <tr>
    <key>Shapes and materials</key>
    <pt>Formas e materiais</pt>
  </tr>
  <tr>
    <key>Sun, planet and moon</key>
    <pt>Sol, planeta e lua</pt>
  </tr>
  <tr>
    <key>Workshop (include, overrides)</key>
    <pt>Oficina (inclusão, substituições)</pt>
  </tr>
  <tr>
    <key>Desk lamp (V-ART, OBJ)</key>
    <pt>Candeeiro (V-ART, OBJ)</pt>
  </tr>
  <tr>
    <key>Dojo (characters, controllers)</key>
    <pt>Dojo (personagens, controladores)</pt>
  </tr>
  <tr>
    <key>Robot arm (V-ART action)</key>
    <pt>Braço robótico (ação V-ART)</pt>
  </tr>
  <tr>
    <key>Lighting models</key>
    <pt>Modelos de iluminação</pt>
  </tr>
  <tr>
    <key>Chess under neon</key>
    <pt>Xadrez sob néon</pt>
  </tr>
  <tr>
    <key>Evening (PBR, shadows, sky)</key>
    <pt>Entardecer (PBR, sombras, céu)</pt>
  </tr>
  <tr>
    <key>Glass, paint and velvet</key>
    <pt>Vidro, tinta e veludo</pt>
  </tr>
  <tr>
    <key>Textures and shaders</key>
    <pt>Texturas e shaders</pt>
  </tr>
  <tr>
    <key>Figure (lines, labels)</key>
    <pt>Figura (linhas, rótulos)</pt>
  </tr>
  <tr>
    <key>Physics</key>
    <pt>Física</pt>
  </tr>
  <tr>
    <key>Campfire (particles)</key>
    <pt>Fogueira (partículas)</pt>
  </tr>
  <tr>
    <key>Breaking wave</key>
    <pt>Onda a rebentar</pt>
  </tr>
  <tr>
    <key>Stealth, level 1</key>
    <pt>Jogo furtivo, nível 1</pt>
  </tr>
  <tr>
    <key>Stealth, level 2</key>
    <pt>Jogo furtivo, nível 2</pt>
  </tr>
  <tr>
    <key>Stealth, level 3</key>
    <pt>Jogo furtivo, nível 3</pt>
  </tr>
  <tr>
    <key>1. Hierarchy</key>
    <pt>1. Hierarquia</pt>
  </tr>
  <tr>
    <key>2. Order of transforms</key>
    <pt>2. Ordem das transformações</pt>
  </tr>
  <tr>
    <key>3. Camera</key>
    <pt>3. Câmara</pt>
  </tr>
  <tr>
    <key>4. Light</key>
    <pt>4. Luz</pt>
  </tr>
  <tr>
    <key>5. Textures</key>
    <pt>5. Texturas</pt>
  </tr>
  <tr>
    <key>Crate</key>
    <pt>Caixote</pt>
  </tr>
  <tr>
    <key>Bricks</key>
    <pt>Tijolos</pt>
  </tr>
  <tr>
    <key>Tiles</key>
    <pt>Azulejos</pt>
  </tr>
  <tr>
    <key>Planet</key>
    <pt>Planeta</pt>
  </tr>
  <!-- Elements and attributes, by their titles -->
  <tr>
    <key>Point light</key>
    <pt>Luz pontual</pt>
  </tr>
  <tr>
    <key>Directional light</key>
    <pt>Luz direcional</pt>
  </tr>
  <tr>
    <key>Spot light</key>
    <pt>Foco de luz</pt>
  </tr>
  <tr>
    <key>Hemisphere light</key>
    <pt>Luz hemisférica</pt>
  </tr>
  <tr>
    <key>Group</key>
    <pt>Grupo</pt>
  </tr>
  <tr>
    <key>Position</key>
    <pt>Posição</pt>
  </tr>
  <tr>
    <key>Rotation</key>
    <pt>Rotação</pt>
  </tr>
  <tr>
    <key>Scale</key>
    <pt>Escala</pt>
  </tr>
  <tr>
    <key>Visible</key>
    <pt>Visível</pt>
  </tr>
  <tr>
    <key>Air jumps</key>
    <pt>Saltos no ar</pt>
  </tr>
  <tr>
    <key>Pickable</key>
    <pt>Selecionável</pt>
  </tr>
  <tr>
    <key>Cursor</key>
    <pt>Cursor</pt>
  </tr>
  <tr>
    <key>Alt</key>
    <pt>Texto alternativo</pt>
  </tr>
  <tr>
    <key>Data</key>
    <pt>Dados</pt>
  </tr>
  <tr>
    <key>Background</key>
    <pt>Fundo</pt>
  </tr>
  <tr>
    <key>Exposure</key>
    <pt>Exposição</pt>
  </tr>
  <tr>
    <key>Tone mapping</key>
    <pt>Mapa de tons</pt>
  </tr>
  <tr>
    <key>Post effect</key>
    <pt>Efeito de pós-processamento</pt>
  </tr>
  <tr>
    <key>Bloom</key>
    <pt>Brilho difuso</pt>
  </tr>
  <tr>
    <key>Ambient occlusion</key>
    <pt>Oclusão ambiente</pt>
  </tr>
  <tr>
    <key>Ambient occlusion radius</key>
    <pt>Raio da oclusão ambiente</pt>
  </tr>
  <tr>
    <key>Focus distance</key>
    <pt>Distância de foco</pt>
  </tr>
  <tr>
    <key>Aperture</key>
    <pt>Abertura</pt>
  </tr>
  <tr>
    <key>Fog</key>
    <pt>Nevoeiro</pt>
  </tr>
  <tr>
    <key>Fog color</key>
    <pt>Cor do nevoeiro</pt>
  </tr>
  <tr>
    <key>Fog near</key>
    <pt>Início do nevoeiro</pt>
  </tr>
  <tr>
    <key>Fog far</key>
    <pt>Fim do nevoeiro</pt>
  </tr>
  <tr>
    <key>Fog density</key>
    <pt>Densidade do nevoeiro</pt>
  </tr>
  <tr>
    <key>Environment intensity</key>
    <pt>Intensidade do ambiente</pt>
  </tr>
  <tr>
    <key>Environment rotation</key>
    <pt>Rotação do ambiente</pt>
  </tr>
  <tr>
    <key>Antialias</key>
    <pt>Suavização</pt>
  </tr>
  <tr>
    <key>Shadow resolution</key>
    <pt>Resolução das sombras</pt>
  </tr>
  <tr>
    <key>Environment</key>
    <pt>Ambiente</pt>
  </tr>
  <tr>
    <key>Sky</key>
    <pt>Céu</pt>
  </tr>
  <tr>
    <key>Sky right</key>
    <pt>Céu à direita</pt>
  </tr>
  <tr>
    <key>Sky left</key>
    <pt>Céu à esquerda</pt>
  </tr>
  <tr>
    <key>Sky top</key>
    <pt>Céu em cima</pt>
  </tr>
  <tr>
    <key>Sky bottom</key>
    <pt>Céu em baixo</pt>
  </tr>
  <tr>
    <key>Sky front</key>
    <pt>Céu à frente</pt>
  </tr>
  <tr>
    <key>Sky back</key>
    <pt>Céu atrás</pt>
  </tr>
  <tr>
    <key>Angles</key>
    <pt>Ângulos</pt>
  </tr>
  <tr>
    <key>Fov</key>
    <pt>Campo de visão</pt>
  </tr>
  <tr>
    <key>Near</key>
    <pt>Perto</pt>
  </tr>
  <tr>
    <key>Far</key>
    <pt>Longe</pt>
  </tr>
  <tr>
    <key>Aspect</key>
    <pt>Proporção</pt>
  </tr>
  <tr>
    <key>Type</key>
    <pt>Tipo</pt>
  </tr>
  <tr>
    <key>Range</key>
    <pt>Alcance</pt>
  </tr>
  <tr>
    <key>Attenuation</key>
    <pt>Atenuação</pt>
  </tr>
  <tr>
    <key>Angle</key>
    <pt>Ângulo</pt>
  </tr>
  <tr>
    <key>Softness</key>
    <pt>Suavidade</pt>
  </tr>
  <tr>
    <key>Intensity</key>
    <pt>Intensidade</pt>
  </tr>
  <tr>
    <key>Ground</key>
    <pt>Chão</pt>
  </tr>
  <tr>
    <key>Shadows</key>
    <pt>Sombras</pt>
  </tr>
  <tr>
    <key>Shadow softness</key>
    <pt>Suavidade da sombra</pt>
  </tr>
  <tr>
    <key>Cube</key>
    <pt>Cubo</pt>
  </tr>
  <tr>
    <key>Color</key>
    <pt>Cor</pt>
  </tr>
  <tr>
    <key>Contact shadow</key>
    <pt>Sombra de contato</pt>
  </tr>
  <tr>
    <key>Contact shadow softness</key>
    <pt>Suavidade da sombra de contato</pt>
  </tr>
  <tr>
    <key>Ground level</key>
    <pt>Nível do chão</pt>
  </tr>
  <tr>
    <key>Outline</key>
    <pt>Contorno</pt>
  </tr>
  <tr>
    <key>Outline width</key>
    <pt>Largura do contorno</pt>
  </tr>
  <tr>
    <key>Casts shadow</key>
    <pt>Faz sombra</pt>
  </tr>
  <tr>
    <key>On top</key>
    <pt>Por cima</pt>
  </tr>
  <tr>
    <key>Layers</key>
    <pt>Camadas</pt>
  </tr>
  <tr>
    <key>Clip planes</key>
    <pt>Planos de corte</pt>
  </tr>
  <tr>
    <key>Joined</key>
    <pt>Contínua</pt>
  </tr>
  <tr>
    <key>Dash</key>
    <pt>Tracejado</pt>
  </tr>
  <tr>
    <key>Dash offset</key>
    <pt>Deslocamento do tracejado</pt>
  </tr>
  <tr>
    <key>Sizes</key>
    <pt>Tamanhos</pt>
  </tr>
  <tr>
    <key>Halo</key>
    <pt>Halo</pt>
  </tr>
  <tr>
    <key>Halo width</key>
    <pt>Largura do halo</pt>
  </tr>
  <tr>
    <key>Receives shadow</key>
    <pt>Recebe sombra</pt>
  </tr>
  <tr>
    <key>Size</key>
    <pt>Tamanho</pt>
  </tr>
  <tr>
    <key>Plane</key>
    <pt>Plano</pt>
  </tr>
  <tr>
    <key>Sphere</key>
    <pt>Esfera</pt>
  </tr>
  <tr>
    <key>Radius</key>
    <pt>Raio</pt>
  </tr>
  <tr>
    <key>Segments</key>
    <pt>Segmentos</pt>
  </tr>
  <tr>
    <key>Rings</key>
    <pt>Anéis</pt>
  </tr>
  <tr>
    <key>Cylinder</key>
    <pt>Cilindro</pt>
  </tr>
  <tr>
    <key>Top radius</key>
    <pt>Raio do topo</pt>
  </tr>
  <tr>
    <key>Height</key>
    <pt>Altura</pt>
  </tr>
  <tr>
    <key>Cone</key>
    <pt>Cone</pt>
  </tr>
  <tr>
    <key>Torus</key>
    <pt>Toro</pt>
  </tr>
  <tr>
    <key>Tube</key>
    <pt>Tubo</pt>
  </tr>
  <tr>
    <key>Extrusion</key>
    <pt>Extrusão</pt>
  </tr>
  <tr>
    <key>Lathe</key>
    <pt>Superfície de revolução</pt>
  </tr>
  <tr>
    <key>Arrow</key>
    <pt>Seta</pt>
  </tr>
  <tr>
    <key>Axes</key>
    <pt>Eixos</pt>
  </tr>
  <tr>
    <key>Grid</key>
    <pt>Grelha</pt>
  </tr>
  <tr>
    <key>Path</key>
    <pt>Caminho</pt>
  </tr>
  <tr>
    <key>Closed</key>
    <pt>Fechado</pt>
  </tr>
  <tr>
    <key>Capped</key>
    <pt>Com tampas</pt>
  </tr>
  <tr>
    <key>Crease angle</key>
    <pt>Ângulo de vinco</pt>
  </tr>
  <tr>
    <key>Outline color</key>
    <pt>Cor do contorno</pt>
  </tr>
  <tr>
    <key>Holes</key>
    <pt>Furos</pt>
  </tr>
  <tr>
    <key>Depth</key>
    <pt>Profundidade</pt>
  </tr>
  <tr>
    <key>Profile</key>
    <pt>Perfil</pt>
  </tr>
  <tr>
    <key>Label size</key>
    <pt>Tamanho do rótulo</pt>
  </tr>
  <tr>
    <key>Labels</key>
    <pt>Rótulos</pt>
  </tr>
  <tr>
    <key>Major</key>
    <pt>Linhas principais</pt>
  </tr>
  <tr>
    <key>Center</key>
    <pt>Centro</pt>
  </tr>
  <tr>
    <key>Capsule</key>
    <pt>Cápsula</pt>
  </tr>
  <tr>
    <key>Mesh</key>
    <pt>Malha</pt>
  </tr>
  <tr>
    <key>Lines</key>
    <pt>Linhas</pt>
  </tr>
  <tr>
    <key>Width</key>
    <pt>Largura</pt>
  </tr>
  <tr>
    <key>Points</key>
    <pt>Pontos</pt>
  </tr>
  <tr>
    <key>Sprite</key>
    <pt>Sprite</pt>
  </tr>
  <tr>
    <key>Anchor</key>
    <pt>Âncora</pt>
  </tr>
  <tr>
    <key>In pixels</key>
    <pt>Em píxeis</pt>
  </tr>
  <tr>
    <key>Label</key>
    <pt>Rótulo</pt>
  </tr>
  <tr>
    <key>Text</key>
    <pt>Texto</pt>
  </tr>
  <tr>
    <key>Font</key>
    <pt>Tipo de letra</pt>
  </tr>
  <tr>
    <key>Tint</key>
    <pt>Tonalidade</pt>
  </tr>
  <tr>
    <key>Emissive</key>
    <pt>Emissiva</pt>
  </tr>
  <tr>
    <key>Shininess</key>
    <pt>Brilho</pt>
  </tr>
  <tr>
    <key>Opacity</key>
    <pt>Opacidade</pt>
  </tr>
  <tr>
    <key>Double sided</key>
    <pt>Dupla face</pt>
  </tr>
  <tr>
    <key>Alpha mode</key>
    <pt>Modo do alfa</pt>
  </tr>
  <tr>
    <key>Alpha cutoff</key>
    <pt>Limiar do alfa</pt>
  </tr>
  <tr>
    <key>Metallic</key>
    <pt>Metálico</pt>
  </tr>
  <tr>
    <key>Roughness</key>
    <pt>Rugosidade</pt>
  </tr>
  <tr>
    <key>Emissive strength</key>
    <pt>Força da emissão</pt>
  </tr>
  <tr>
    <key>Normal scale</key>
    <pt>Escala das normais</pt>
  </tr>
  <tr>
    <key>Occlusion strength</key>
    <pt>Força da oclusão</pt>
  </tr>
  <tr>
    <key>Toon steps</key>
    <pt>Níveis do toon</pt>
  </tr>
  <tr>
    <key>Wireframe</key>
    <pt>Aramado</pt>
  </tr>
  <tr>
    <key>Wireframe width</key>
    <pt>Largura do aramado</pt>
  </tr>
  <tr>
    <key>Layer 1 blend</key>
    <pt>Mistura da camada 1</pt>
  </tr>
  <tr>
    <key>Layer 1 opacity</key>
    <pt>Opacidade da camada 1</pt>
  </tr>
  <tr>
    <key>Layer 2 blend</key>
    <pt>Mistura da camada 2</pt>
  </tr>
  <tr>
    <key>Layer 2 opacity</key>
    <pt>Opacidade da camada 2</pt>
  </tr>
  <tr>
    <key>Uniforms</key>
    <pt>Uniformes</pt>
  </tr>
  <tr>
    <key>Normal map</key>
    <pt>Mapa de normais</pt>
  </tr>
  <tr>
    <key>Metallic roughness map</key>
    <pt>Mapa de metal e rugosidade</pt>
  </tr>
  <tr>
    <key>Occlusion map</key>
    <pt>Mapa de oclusão</pt>
  </tr>
  <tr>
    <key>Emissive map</key>
    <pt>Mapa de emissão</pt>
  </tr>
  <tr>
    <key>Variant</key>
    <pt>Variante</pt>
  </tr>
  <tr>
    <key>Default</key>
    <pt>Predefinição</pt>
  </tr>
  <tr>
    <key>Reflectance</key>
    <pt>Refletância</pt>
  </tr>
  <tr>
    <key>Sheen</key>
    <pt>Brilho aveludado</pt>
  </tr>
  <tr>
    <key>Bump scale</key>
    <pt>Escala do relevo</pt>
  </tr>
  <tr>
    <key>Bump map</key>
    <pt>Mapa de relevo</pt>
  </tr>
  <tr>
    <key>IOR</key>
    <pt>Índice de refração</pt>
  </tr>
  <tr>
    <key>Specular intensity</key>
    <pt>Intensidade especular</pt>
  </tr>
  <tr>
    <key>Specular color</key>
    <pt>Cor especular</pt>
  </tr>
  <tr>
    <key>Glossiness</key>
    <pt>Polimento</pt>
  </tr>
  <tr>
    <key>Transmission</key>
    <pt>Transmissão</pt>
  </tr>
  <tr>
    <key>Attenuation color</key>
    <pt>Cor da atenuação</pt>
  </tr>
  <tr>
    <key>Attenuation distance</key>
    <pt>Distância de atenuação</pt>
  </tr>
  <tr>
    <key>Dispersion</key>
    <pt>Dispersão</pt>
  </tr>
  <tr>
    <key>Clearcoat</key>
    <pt>Verniz</pt>
  </tr>
  <tr>
    <key>Clearcoat roughness</key>
    <pt>Rugosidade do verniz</pt>
  </tr>
  <tr>
    <key>Clearcoat normal scale</key>
    <pt>Escala das normais do verniz</pt>
  </tr>
  <tr>
    <key>Sheen color</key>
    <pt>Cor do aveludado</pt>
  </tr>
  <tr>
    <key>Sheen roughness</key>
    <pt>Rugosidade do aveludado</pt>
  </tr>
  <tr>
    <key>Iridescence</key>
    <pt>Iridescência</pt>
  </tr>
  <tr>
    <key>Iridescence IOR</key>
    <pt>Índice de refração da película</pt>
  </tr>
  <tr>
    <key>Iridescence thickness range</key>
    <pt>Espessuras da película</pt>
  </tr>
  <tr>
    <key>Anisotropy</key>
    <pt>Anisotropia</pt>
  </tr>
  <tr>
    <key>Anisotropy rotation</key>
    <pt>Rotação da anisotropia</pt>
  </tr>
  <tr>
    <key>Specular intensity map</key>
    <pt>Mapa de intensidade especular</pt>
  </tr>
  <tr>
    <key>Specular color map</key>
    <pt>Mapa de cor especular</pt>
  </tr>
  <tr>
    <key>Glossiness map</key>
    <pt>Mapa de polimento</pt>
  </tr>
  <tr>
    <key>Transmission map</key>
    <pt>Mapa de transmissão</pt>
  </tr>
  <tr>
    <key>Thickness map</key>
    <pt>Mapa de espessura</pt>
  </tr>
  <tr>
    <key>Clearcoat map</key>
    <pt>Mapa de verniz</pt>
  </tr>
  <tr>
    <key>Clearcoat roughness map</key>
    <pt>Mapa de rugosidade do verniz</pt>
  </tr>
  <tr>
    <key>Clearcoat normal map</key>
    <pt>Mapa de normais do verniz</pt>
  </tr>
  <tr>
    <key>Sheen color map</key>
    <pt>Mapa de cor do aveludado</pt>
  </tr>
  <tr>
    <key>Sheen roughness map</key>
    <pt>Mapa de rugosidade do aveludado</pt>
  </tr>
  <tr>
    <key>Iridescence map</key>
    <pt>Mapa de iridescência</pt>
  </tr>
  <tr>
    <key>Iridescence thickness map</key>
    <pt>Mapa de espessura da película</pt>
  </tr>
  <tr>
    <key>Anisotropy map</key>
    <pt>Mapa de anisotropia</pt>
  </tr>
  <tr>
    <key>Layer 1</key>
    <pt>Camada 1</pt>
  </tr>
  <tr>
    <key>Layer 2</key>
    <pt>Camada 2</pt>
  </tr>
  <tr>
    <key>Layer mask</key>
    <pt>Máscara das camadas</pt>
  </tr>
  <tr>
    <key>Shader map 1</key>
    <pt>Mapa 1 do shader</pt>
  </tr>
  <tr>
    <key>Shader map 2</key>
    <pt>Mapa 2 do shader</pt>
  </tr>
  <tr>
    <key>Shader</key>
    <pt>Shader</pt>
  </tr>
  <tr>
    <key>Right face</key>
    <pt>Face direita</pt>
  </tr>
  <tr>
    <key>Left face</key>
    <pt>Face esquerda</pt>
  </tr>
  <tr>
    <key>Top face</key>
    <pt>Face de cima</pt>
  </tr>
  <tr>
    <key>Bottom face</key>
    <pt>Face de baixo</pt>
  </tr>
  <tr>
    <key>Front face</key>
    <pt>Face da frente</pt>
  </tr>
  <tr>
    <key>Back face</key>
    <pt>Face de trás</pt>
  </tr>
  <tr>
    <key>Texture</key>
    <pt>Textura</pt>
  </tr>
  <tr>
    <key>Wrap</key>
    <pt>Repetição</pt>
  </tr>
  <tr>
    <key>Wrap u</key>
    <pt>Repetição em u</pt>
  </tr>
  <tr>
    <key>Wrap v</key>
    <pt>Repetição em v</pt>
  </tr>
  <tr>
    <key>Filter</key>
    <pt>Filtro</pt>
  </tr>
  <tr>
    <key>Mipmaps</key>
    <pt>Mipmaps</pt>
  </tr>
  <tr>
    <key>Tiling</key>
    <pt>Mosaico</pt>
  </tr>
  <tr>
    <key>Offset</key>
    <pt>Desvio</pt>
  </tr>
  <tr>
    <key>Tiles first</key>
    <pt>Mosaico primeiro</pt>
  </tr>
  <tr>
    <key>Uv set</key>
    <pt>Conjunto de uv</pt>
  </tr>
  <tr>
    <key>Resolution</key>
    <pt>Resolução</pt>
  </tr>
  <tr>
    <key>Gravity</key>
    <pt>Gravidade</pt>
  </tr>
  <tr>
    <key>Debug</key>
    <pt>Depuração</pt>
  </tr>
  <tr>
    <key>Body</key>
    <pt>Corpo</pt>
  </tr>
  <tr>
    <key>Shape</key>
    <pt>Forma</pt>
  </tr>
  <tr>
    <key>Mass</key>
    <pt>Massa</pt>
  </tr>
  <tr>
    <key>Friction</key>
    <pt>Atrito</pt>
  </tr>
  <tr>
    <key>Bounce</key>
    <pt>Ressalto</pt>
  </tr>
  <tr>
    <key>Damping</key>
    <pt>Amortecimento</pt>
  </tr>
  <tr>
    <key>Angular damping</key>
    <pt>Amortecimento angular</pt>
  </tr>
  <tr>
    <key>Gravity scale</key>
    <pt>Escala da gravidade</pt>
  </tr>
  <tr>
    <key>Lock</key>
    <pt>Bloqueio</pt>
  </tr>
  <tr>
    <key>Start velocity</key>
    <pt>Velocidade inicial</pt>
  </tr>
  <tr>
    <key>Start spin</key>
    <pt>Giro inicial</pt>
  </tr>
  <tr>
    <key>Continuous</key>
    <pt>Contínuo</pt>
  </tr>
  <tr>
    <key>Trigger</key>
    <pt>Sensor</pt>
  </tr>
  <tr>
    <key>Layer</key>
    <pt>Camada</pt>
  </tr>
  <tr>
    <key>Ignores</key>
    <pt>Ignora</pt>
  </tr>
  <tr>
    <key>Buoyancy</key>
    <pt>Flutuação</pt>
  </tr>
  <tr>
    <key>Character</key>
    <pt>Personagem</pt>
  </tr>
  <tr>
    <key>Feet</key>
    <pt>Pés</pt>
  </tr>
  <tr>
    <key>Strength</key>
    <pt>Força</pt>
  </tr>
  <tr>
    <key>Max slope</key>
    <pt>Declive máximo</pt>
  </tr>
  <tr>
    <key>Step height</key>
    <pt>Altura do degrau</pt>
  </tr>
  <tr>
    <key>Braking</key>
    <pt>Travagem</pt>
  </tr>
  <tr>
    <key>Hinge</key>
    <pt>Dobradiça</pt>
  </tr>
  <tr>
    <key>To</key>
    <pt>Para</pt>
  </tr>
  <tr>
    <key>Axis</key>
    <pt>Eixo</pt>
  </tr>
  <tr>
    <key>Min</key>
    <pt>Mínimo</pt>
  </tr>
  <tr>
    <key>Max</key>
    <pt>Máximo</pt>
  </tr>
  <tr>
    <key>Torque</key>
    <pt>Binário</pt>
  </tr>
  <tr>
    <key>Collides</key>
    <pt>Colide</pt>
  </tr>
  <tr>
    <key>Cloth</key>
    <pt>Tecido</pt>
  </tr>
  <tr>
    <key>Pin</key>
    <pt>Fixação</pt>
  </tr>
  <tr>
    <key>Stiffness</key>
    <pt>Rigidez</pt>
  </tr>
  <tr>
    <key>Thickness</key>
    <pt>Espessura</pt>
  </tr>
  <tr>
    <key>Wind</key>
    <pt>Vento</pt>
  </tr>
  <tr>
    <key>Navmesh</key>
    <pt>Malha de navegação</pt>
  </tr>
  <tr>
    <key>Climb</key>
    <pt>Subida</pt>
  </tr>
  <tr>
    <key>Slope</key>
    <pt>Declive</pt>
  </tr>
  <tr>
    <key>Cell size</key>
    <pt>Tamanho da célula</pt>
  </tr>
  <tr>
    <key>Ignore</key>
    <pt>Ignorar</pt>
  </tr>
  <tr>
    <key>Src</key>
    <pt>Origem</pt>
  </tr>
  <tr>
    <key>Agent</key>
    <pt>Agente</pt>
  </tr>
  <tr>
    <key>Acceleration</key>
    <pt>Aceleração</pt>
  </tr>
  <tr>
    <key>Turn speed</key>
    <pt>Velocidade de viragem</pt>
  </tr>
  <tr>
    <key>Stop distance</key>
    <pt>Distância de paragem</pt>
  </tr>
  <tr>
    <key>Avoids</key>
    <pt>Desvia-se</pt>
  </tr>
  <tr>
    <key>Route</key>
    <pt>Percurso</pt>
  </tr>
  <tr>
    <key>Loop</key>
    <pt>Repetir</pt>
  </tr>
  <tr>
    <key>Wait</key>
    <pt>Espera</pt>
  </tr>
  <tr>
    <key>Obstacle</key>
    <pt>Obstáculo</pt>
  </tr>
  <tr>
    <key>Enabled</key>
    <pt>Ativo</pt>
  </tr>
  <tr>
    <key>Step</key>
    <pt>Passo</pt>
  </tr>
  <tr>
    <key>Time scale</key>
    <pt>Escala do tempo</pt>
  </tr>
  <tr>
    <key>Seed</key>
    <pt>Semente</pt>
  </tr>
  <tr>
    <key>Behaviour</key>
    <pt>Comportamento</pt>
  </tr>
  <tr>
    <key>Name</key>
    <pt>Nome</pt>
  </tr>
  <tr>
    <key>Parameters</key>
    <pt>Parâmetros</pt>
  </tr>
  <tr>
    <key>Smooth</key>
    <pt>Suave</pt>
  </tr>
  <tr>
    <key>Input</key>
    <pt>Entrada</pt>
  </tr>
  <tr>
    <key>Gamepad</key>
    <pt>Comando</pt>
  </tr>
  <tr>
    <key>Dead zone</key>
    <pt>Zona morta</pt>
  </tr>
  <tr>
    <key>Actions</key>
    <pt>Ações</pt>
  </tr>
  <tr>
    <key>Max energy</key>
    <pt>Energia máxima</pt>
  </tr>
  <tr>
    <key>Recovery</key>
    <pt>Recuperação</pt>
  </tr>
  <tr>
    <key>Machine</key>
    <pt>Máquina de estados</pt>
  </tr>
  <tr>
    <key>Initial</key>
    <pt>Inicial</pt>
  </tr>
  <tr>
    <key>Sound</key>
    <pt>Som</pt>
  </tr>
  <tr>
    <key>Volume</key>
    <pt>Volume</pt>
  </tr>
  <tr>
    <key>Pitch</key>
    <pt>Tom</pt>
  </tr>
  <tr>
    <key>Autoplay</key>
    <pt>Toca sozinho</pt>
  </tr>
  <tr>
    <key>Positional</key>
    <pt>Posicional</pt>
  </tr>
  <tr>
    <key>Vision</key>
    <pt>Visão</pt>
  </tr>
  <tr>
    <key>Vertical angle</key>
    <pt>Ângulo vertical</pt>
  </tr>
  <tr>
    <key>Distance</key>
    <pt>Distância</pt>
  </tr>
  <tr>
    <key>Eye</key>
    <pt>Olho</pt>
  </tr>
  <tr>
    <key>Targets</key>
    <pt>Alvos</pt>
  </tr>
  <tr>
    <key>Aim</key>
    <pt>Mira</pt>
  </tr>
  <tr>
    <key>Emitter</key>
    <pt>Emissor</pt>
  </tr>
  <tr>
    <key>Rate</key>
    <pt>Cadência</pt>
  </tr>
  <tr>
    <key>Per unit</key>
    <pt>Por unidade</pt>
  </tr>
  <tr>
    <key>Duration</key>
    <pt>Duração</pt>
  </tr>
  <tr>
    <key>Warm up</key>
    <pt>Aquecimento</pt>
  </tr>
  <tr>
    <key>Shape size</key>
    <pt>Tamanho da forma</pt>
  </tr>
  <tr>
    <key>Limit</key>
    <pt>Limite</pt>
  </tr>
  <tr>
    <key>Life</key>
    <pt>Vida</pt>
  </tr>
  <tr>
    <key>Direction</key>
    <pt>Direção</pt>
  </tr>
  <tr>
    <key>Spread</key>
    <pt>Dispersão</pt>
  </tr>
  <tr>
    <key>Outward</key>
    <pt>Para fora</pt>
  </tr>
  <tr>
    <key>Inherit</key>
    <pt>Herdar</pt>
  </tr>
  <tr>
    <key>Drag</key>
    <pt>Arrasto</pt>
  </tr>
  <tr>
    <key>Turbulence</key>
    <pt>Turbulência</pt>
  </tr>
  <tr>
    <key>Look</key>
    <pt>Aspeto</pt>
  </tr>
  <tr>
    <key>Size variation</key>
    <pt>Variação do tamanho</pt>
  </tr>
  <tr>
    <key>Hue variation</key>
    <pt>Variação do matiz</pt>
  </tr>
  <tr>
    <key>Spin</key>
    <pt>Giro</pt>
  </tr>
  <tr>
    <key>Stretch</key>
    <pt>Alongamento</pt>
  </tr>
  <tr>
    <key>Sheet</key>
    <pt>Folha</pt>
  </tr>
  <tr>
    <key>Lit</key>
    <pt>Iluminado</pt>
  </tr>
  <tr>
    <key>Mid color</key>
    <pt>Cor a meio</pt>
  </tr>
  <tr>
    <key>End color</key>
    <pt>Cor final</pt>
  </tr>
  <tr>
    <key>Blending</key>
    <pt>Modo de mistura</pt>
  </tr>
  <tr>
    <key>Bone</key>
    <pt>Osso</pt>
  </tr>
  <tr>
    <key>Trail</key>
    <pt>Rasto</pt>
  </tr>
  <tr>
    <key>Span</key>
    <pt>Extensão</pt>
  </tr>
  <tr>
    <key>Wave</key>
    <pt>Onda</pt>
  </tr>
  <tr>
    <key>Blend src</key>
    <pt>Origem da mistura</pt>
  </tr>
  <tr>
    <key>Blend</key>
    <pt>Mistura</pt>
  </tr>
  <tr>
    <key>Sequence</key>
    <pt>Sequência</pt>
  </tr>
  <tr>
    <key>Fade</key>
    <pt>Transição suave</pt>
  </tr>
  <tr>
    <key>Start</key>
    <pt>Início</pt>
  </tr>
  <tr>
    <key>Spacing</key>
    <pt>Espaçamento</pt>
  </tr>
  <tr>
    <key>Length</key>
    <pt>Comprimento</pt>
  </tr>
  <tr>
    <key>Swell</key>
    <pt>Ondulação</pt>
  </tr>
  <tr>
    <key>Detail</key>
    <pt>Detalhe</pt>
  </tr>
  <tr>
    <key>Uniform</key>
    <pt>Uniforme</pt>
  </tr>
  <tr>
    <key>Glow</key>
    <pt>Luminosidade</pt>
  </tr>
  <tr>
    <key>Ripples</key>
    <pt>Ondículas</pt>
  </tr>
  <tr>
    <key>Spray</key>
    <pt>Salpicos</pt>
  </tr>
  <tr>
    <key>Translations</key>
    <pt>Traduções</pt>
  </tr>
  <tr>
    <key>Translate</key>
    <pt>Traduzir</pt>
  </tr>
  <tr>
    <key>Key</key>
    <pt>Chave</pt>
  </tr>
  <tr>
    <key>Count</key>
    <pt>Quantidade</pt>
  </tr>
  <tr>
    <key>Id</key>
    <pt>Id</pt>
  </tr>
  <tr>
    <key>Matrix</key>
    <pt>Matriz</pt>
  </tr>
  <tr>
    <key>Geometry</key>
    <pt>Geometria</pt>
  </tr>
  <tr>
    <key>Vertices</key>
    <pt>Vértices</pt>
  </tr>
  <tr>
    <key>Positions</key>
    <pt>Posições</pt>
  </tr>
  <tr>
    <key>Indices</key>
    <pt>Índices</pt>
  </tr>
  <tr>
    <key>Uvs</key>
    <pt>Uvs</pt>
  </tr>
  <tr>
    <key>Colors</key>
    <pt>Cores</pt>
  </tr>
  <tr>
    <key>Second uvs</key>
    <pt>Segundos uvs</pt>
  </tr>
  <tr>
    <key>Track</key>
    <pt>Pista</pt>
  </tr>
  <tr>
    <key>Property</key>
    <pt>Propriedade</pt>
  </tr>
  <tr>
    <key>Times</key>
    <pt>Tempos</pt>
  </tr>
  <tr>
    <key>Values</key>
    <pt>Valores</pt>
  </tr>
  <tr>
    <key>Interpolation</key>
    <pt>Interpolação</pt>
  </tr>
  <tr>
    <key>Event</key>
    <pt>Evento</pt>
  </tr>
  <tr>
    <key>Action</key>
    <pt>Ação</pt>
  </tr>
  <tr>
    <key>Paused</key>
    <pt>Em pausa</pt>
  </tr>
  <tr>
    <key>Weight</key>
    <pt>Peso</pt>
  </tr>
  <tr>
    <key>Mask</key>
    <pt>Máscara</pt>
  </tr>
  <tr>
    <key>Except</key>
    <pt>Exceto</pt>
  </tr>
  <tr>
    <key>Priority</key>
    <pt>Prioridade</pt>
  </tr>
  <tr>
    <key>Morph</key>
    <pt>Deformação</pt>
  </tr>
  <tr>
    <key>Reach</key>
    <pt>Alcançar</pt>
  </tr>
  <tr>
    <key>Point</key>
    <pt>Ponto</pt>
  </tr>
  <tr>
    <key>Tip</key>
    <pt>Ponta</pt>
  </tr>
  <tr>
    <key>From</key>
    <pt>De</pt>
  </tr>
  <tr>
    <key>Controller</key>
    <pt>Controlador</pt>
  </tr>
  <tr>
    <key>Triggers</key>
    <pt>Gatilhos</pt>
  </tr>
  <tr>
    <key>State</key>
    <pt>Estado</pt>
  </tr>
  <tr>
    <key>By</key>
    <pt>Por</pt>
  </tr>
  <tr>
    <key>Transition</key>
    <pt>Transição</pt>
  </tr>
  <tr>
    <key>When</key>
    <pt>Quando</pt>
  </tr>
  <tr>
    <key>After</key>
    <pt>Depois</pt>
  </tr>
  <tr>
    <key>Cycle</key>
    <pt>Ciclo</pt>
  </tr>
  <tr>
    <key>Overshoot</key>
    <pt>Ultrapassagem</pt>
  </tr>
  <tr>
    <key>Value</key>
    <pt>Valor</pt>
  </tr>
  <tr>
    <key>Initial time</key>
    <pt>Tempo inicial</pt>
  </tr>
  <tr>
    <key>Final time</key>
    <pt>Tempo final</pt>
  </tr>
  <tr>
    <key>Final position</key>
    <pt>Posição final</pt>
  </tr>
  <tr>
    <key>Keyframe</key>
    <pt>Fotograma-chave</pt>
  </tr>
  <tr>
    <key>Noise</key>
    <pt>Ruído</pt>
  </tr>
  <tr>
    <key>Amplitude</key>
    <pt>Amplitude</pt>
  </tr>
  <tr>
    <key>Error</key>
    <pt>Erro</pt>
  </tr>
  <tr>
    <key>Override</key>
    <pt>Substituição</pt>
  </tr>
  <tr>
    <key>Part</key>
    <pt>Parte</pt>
  </tr>
  <tr>
    <key>Removed</key>
    <pt>Removido</pt>
  </tr>
  <tr>
    <key>Dof</key>
    <pt>Grau de liberdade</pt>
  </tr>
  <tr>
    <key>Pivot</key>
    <pt>Pivô</pt>
  </tr>
  <tr>
    <key>Rest</key>
    <pt>Repouso</pt>
  </tr>
  <tr>
    <key>Overlap</key>
    <pt>Sobreposição</pt>
  </tr>
  <!-- Lessons, by the paragraphs of scenes/lessons -->
  <tr>
    <key>Hierarchy</key>
    <pt>Hierarquia</pt>
  </tr>
  <tr>
    <key>A node is placed in its parent's space, so it goes wherever its parent goes. Its place in the world is its parent's world matrix times its own local one.</key>
    <pt>Um nó é colocado no espaço do seu pai, por isso vai para onde o pai for. O seu lugar no mundo é a matriz do mundo do pai vezes a sua própria matriz local.</pt>
  </tr>
  <tr>
    <key>Select "shoulder", press R, and tap PageUp. The whole arm swings, but the base stays.</key>
    <pt>Selecione "shoulder", prima R e toque em PageUp. O braço todo balança, mas a base fica.</pt>
  </tr>
  <tr>
    <key>Select "elbow" and do the same. Only what is inside it follows.</key>
    <pt>Selecione "elbow" e faça o mesmo. Só o que está dentro dele o acompanha.</pt>
  </tr>
  <tr>
    <key>Select "hand". Its local matrix only puts it 1.6 from the elbow. All of your turning reaches it through the parent matrix.</key>
    <pt>Selecione "hand". A sua matriz local apenas a põe a 1.6 do cotovelo. Tudo o que rodou chega-lhe pela matriz do pai.</pt>
  </tr>
  <tr>
    <key>Select "base", press S, and tap the up arrow. Scale is handed down too.</key>
    <pt>Selecione "base", prima S e toque na seta para cima. A escala também passa para os filhos.</pt>
  </tr>
  <tr>
    <key>The order of transforms</key>
    <pt>A ordem das transformações</pt>
  </tr>
  <tr>
    <key>Both arrows start at the post, and both are moved 3 along x and turned 90 degrees about y. They end up in different places, because A × B is not B × A. The inner node, whose matrix is on the right, acts first.</key>
    <pt>As duas setas partem do poste, e ambas são movidas 3 ao longo de x e rodadas 90 graus em torno de y. Acabam em sítios diferentes, porque A × B não é B × A. O nó interior, cuja matriz fica à direita, atua primeiro.</pt>
  </tr>
  <tr>
    <key>Select "blue arrow". It is turned on the spot, and then its parent moves it: move × turn.</key>
    <pt>Selecione "blue arrow". É rodada no lugar, e depois o pai move-a: mover × rodar.</pt>
  </tr>
  <tr>
    <key>Select "orange arrow". It is moved, and then its parent swings it round the post: turn × move. Compare the last columns of the two world matrices.</key>
    <pt>Selecione "orange arrow". É movida, e depois o pai fá-la girar à volta do poste: rodar × mover. Compare as últimas colunas das duas matrizes do mundo.</pt>
  </tr>
  <tr>
    <key>Select "turn second", press R, and hold the right arrow key. The orange arrow orbits.</key>
    <pt>Selecione "turn second", prima R e mantenha premida a seta para a direita. A seta laranja orbita.</pt>
  </tr>
  <tr>
    <key>Do the same to "blue arrow". It only spins: one node always scales, then turns, then moves.</key>
    <pt>Faça o mesmo a "blue arrow". Só gira sobre si: um nó aplica sempre a escala, depois a rotação e por fim a translação.</pt>
  </tr>
  <tr>
    <key>The camera</key>
    <pt>A câmara</pt>
  </tr>
  <tr>
    <key>A camera sees only what is inside its frustum: a pyramid, cut off at the near and far planes. The second view shows it from outside. Projection squeezes the frustum into a cube, and that is what makes far things small.</key>
    <pt>Uma câmara só vê o que está dentro do seu volume de visão: uma pirâmide, cortada pelos planos próximo e distante. A segunda vista mostra-o por fora. A projeção comprime esse volume num cubo, e é isso que torna pequeno o que está longe.</pt>
  </tr>
  <tr>
    <key>Under Frustum, below, widen the field of view. More fits in, so everything shrinks.</key>
    <pt>Em Volume de visão, abaixo, alargue o campo de visão. Cabe mais, por isso tudo encolhe.</pt>
  </tr>
  <tr>
    <key>Bring the far plane closer, until "far pillar" is cut away.</key>
    <pt>Aproxime o plano distante, até "far pillar" ser cortado.</pt>
  </tr>
  <tr>
    <key>Switch on Orthographic. The frustum becomes a box, and the three pillars are the same size.</key>
    <pt>Ligue Ortográfica. O volume passa a ser uma caixa, e os três pilares ficam do mesmo tamanho.</pt>
  </tr>
  <tr>
    <key>Switch it off, and follow a vertex of "near pillar", then of "far pillar". In clip coordinates w is the depth, and x and y are divided by it.</key>
    <pt>Desligue-a, e siga um vértice de "near pillar" e depois de "far pillar". Nas coordenadas de recorte, w é a profundidade, e x e y são divididos por ela.</pt>
  </tr>
  <tr>
    <key>A lit colour is the sum of three terms. Ambient is the same everywhere. Diffuse is brightest where a surface's normal points at the light. Specular is the light's reflection, so it also depends on where you stand.</key>
    <pt>Uma cor iluminada é a soma de três termos. A luz ambiente é igual em todo o lado. A difusa é mais forte onde a normal da superfície aponta para a luz. A especular é o reflexo da luz, por isso também depende de onde se está.</pt>
  </tr>
  <tr>
    <key>Under Light, below, leave only Ambient on. The balls go flat. Add Diffuse, and they are round.</key>
    <pt>Em Luz, abaixo, deixe ligada só a Ambiente. As bolas ficam planas. Junte a Difusa, e ficam redondas.</pt>
  </tr>
  <tr>
    <key>Leave only Specular on, and drag the first view. The highlights follow you. Those of "glossy" are smaller than those of "satin", and "matte" has none.</key>
    <pt>Deixe ligada só a Especular, e arraste a primeira vista. Os brilhos seguem-no. Os de "glossy" são mais pequenos do que os de "satin", e "matte" não tem nenhum.</pt>
  </tr>
  <tr>
    <key>Switch all three on. Select "lamp", press T, and move it with the arrow keys.</key>
    <pt>Ligue as três. Selecione "lamp", prima T e mova-a com as setas.</pt>
  </tr>
  <tr>
    <key>Select "satin", and switch on Normals. It is brightest where they point at the lamp.</key>
    <pt>Selecione "satin" e ligue Normais. É mais clara onde elas apontam para a lâmpada.</pt>
  </tr>
  <tr>
    <key>Textures</key>
    <pt>Texturas</pt>
  </tr>
  <tr>
    <key>Each vertex has two more coordinates, u and v, which name a spot in an image: 0, 0 is its bottom left and 1, 1 its top right. Between the vertices, the image is stretched to fit.</key>
    <pt>Cada vértice tem mais duas coordenadas, u e v, que indicam um ponto de uma imagem: 0, 0 é o canto inferior esquerdo e 1, 1 o superior direito. Entre os vértices, a imagem é esticada à medida.</pt>
  </tr>
  <tr>
    <key>Select "crate", press S, and hold the right arrow key. The picture stretches with the shape, because u and v stay as they were.</key>
    <pt>Selecione "crate", prima S e mantenha premida a seta para a direita. A imagem estica com a forma, porque u e v ficam como estavam.</pt>
  </tr>
  <tr>
    <key>Select "flat wall". In the XML, change its tiling from 1.5 to 3. Now u and v run from 0 to 3, and the image repeats three times.</key>
    <pt>Selecione "flat wall". No XML, mude o seu tiling de 1.5 para 3. Agora u e v vão de 0 a 3, e a imagem repete-se três vezes.</pt>
  </tr>
  <tr>
    <key>Select "globe", press R, and tip it with the down arrow key. The whole top edge of the image is pinched into the pole.</key>
    <pt>Selecione "globe", prima R e incline-o com a seta para baixo. Toda a margem de cima da imagem fica apertada no polo.</pt>
  </tr>
  <tr>
    <key>Select "lamp", press T, and move it left and right. "bumpy wall" is as flat as the other, but a second image, its normal map, tilts its normals.</key>
    <pt>Selecione "lamp", prima T e mova-a para a esquerda e para a direita. "bumpy wall" é tão plana como a outra, mas uma segunda imagem, o seu mapa de normais, inclina-lhe as normais.</pt>
  </tr>
</root>
