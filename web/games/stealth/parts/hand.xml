<?xml version="1.0" encoding="UTF-8"?>
<!-- A hand that taps at its origin, for hints. -->
<scene version="1">
  <sprite id="hand" texture="../textures/hand.png" size="1.15" anchor=".4 .95">
    <clip name="tap">
      <track property="scale" times="0 .45 .6 1" values="1.1 1.1 1.1; 1.1 1.1 1.1; .85 .85 .85; 1.1 1.1 1.1"/>
    </clip>
    <play clip="tap"/>
  </sprite>
</scene>
