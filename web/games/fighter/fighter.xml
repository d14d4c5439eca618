<?xml version="1.0" encoding="UTF-8"?>
<scene version="1">
  <model id="body" src="../../scenes/models/humanoid.glb">
    <controller parameters="speed: 0; backing: false; guarding: false" triggers="punch; kick; missile; fall; rest">
      <layer name="legs">
        <state name="advance" by="speed" blend="idle: 0; walk: 1.3; run: 3.6"/>
        <state name="retreat" clip="walk" speed="-1.7"/>
        <transition from="advance" to="retreat" when="backing" fade=".12"/>
        <transition from="retreat" to="advance" when="not backing" fade=".12"/>
      </layer>
      <!-- Part of a block is a boxer's stance. -->
      <layer name="stance" mask="chest" weight=".62">
        <state name="block" loop="false"/>
      </layer>
      <layer name="moves">
        <state name="free" clip="none"/>
        <state name="block" loop="false" speed="2.5"/>
        <state name="punch" speed="1.5"/>
        <state name="kick" speed="1.45"/>
        <state name="missile" clip="punch" speed="1.25"/>
        <state name="fall" loop="false"/>
        <transition to="fall" when="fall" fade=".05"/>
        <transition to="free" when="rest" fade=".1"/>
        <transition to="punch" when="punch" fade=".06"/>
        <transition to="kick" when="kick" fade=".06"/>
        <transition to="missile" when="missile" fade=".06"/>
        <transition to="block" when="guarding" fade=".05"/>
        <transition from="block" to="free" when="not guarding" fade=".12"/>
        <transition from="punch" to="free" after=".42" fade=".15"/>
        <transition from="kick" to="free" after=".58" fade=".15"/>
        <transition from="missile" to="free" after=".45" fade=".15"/>
      </layer>
    </controller>
    <trail bone="rightHand" life=".18" width=".16 0" color="#ffe9b0" blending="additive" autoplay="false"/>
    <trail bone="rightToes" life=".22" width=".22 0" color="#ffe9b0" blending="additive" autoplay="false"/>
  </model>
</scene>
