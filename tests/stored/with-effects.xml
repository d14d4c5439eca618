<scene version="1">
  <group id="torch" position="0 2 0">
    <emitter rate="10" perUnit="2" duration="9" warmUp=".5" shape="ring" shapeSize="2 0 2" space="local" seed="7" limit="500"
             life="3" direction="0 0 1" spread="0" speed="2" outward="0" inherit=".5" gravity="0 0 0" drag="0" turbulence="0"
             look="star" size=".4 .1" sizeVariation=".2" hueVariation="10" opacity="0 1 0" rotation="0 90" spin="-5 5"
             stretch=".1" sheet="2 2" lit="true" color="gold" midColor="1 .5 0" endColor="red" blending="additive"
             offset="0 1 0" autoplay="true">
      <burst time="1" count="40" every="3"/>
    </emitter>
    <trail bone="tip" life=".25" width=".3 0" softness="0" span="0 .9 0" opacity="1" color="#00f"/>
    <sphere id="tip"/>
  </group>
</scene>
