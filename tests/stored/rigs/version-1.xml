<scene version="1">
  <group id="arm">
    <group id="bone" rigId="b"/>
    <mesh id="skin" positions="0 0 0  1 0 0  0 1 0" joints="0 0 0 0  0 0 0 0  1 0 0 0" weights="1 0 0 0  1 0 0 0  1 0 0 0"
          morphPositions="0 0 0  4 0 0  0 0 0">
      <skin joints="- b" inverseBinds="1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1   1 0 0 0  0 1 0 0  0 0 1 0  0 1.0 0 1"/>
      <morphTarget name="wide" weight=".50"/>
    </mesh>
    <modelClip name="lift">
      <channel node="b" property="position" times="0 2" values="0 0 0  0 6 0"/>
    </modelClip>
  </group>
</scene>
