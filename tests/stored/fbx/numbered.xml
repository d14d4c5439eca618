<scene version="1">
  <model src="workshop.fbx">
    <override part="#1" id="part1"/>
    <override part="#2" id="part2"/>
    <override part="#3" id="part3"/>
    <override part="#4" id="part4"/>
    <override part="#5" id="part5"/>
    <override part="#6" id="part6"/>
    <override part="#7" id="part7"/>
    <override part="#8" id="part8"/>
    <override part="#9" id="part9"/>
    <override part="#10" id="part10"/>
    <override part="#11" id="part11"/>
    <override part="#12" id="part12"/>
    <override part="#13" id="part13"/>
    <override part="#14" id="part14"/>
    <override part="#15" id="part15"/>
    <override part="#16" id="part16"/>
    <override part="#17" id="part17"/>
    <override part="#18" id="part18"/>
    <override part="#19" id="part19"/>
    <override part="#20" id="part20"/>
    <override part="#21" id="part21"/>
    <override part="#22" id="part22"/>
    <override part="#23" id="part23"/>
    <override part="#24" id="part24"/>
    <override part="#25" id="part25"/>
    <override part="#26" id="part26"/>
    <override part="#27" id="part27"/>
    <override part="#28" id="part28"/>
    <override part="#29" id="part29"/>
    <override part="#30" id="part30"/>
    <override part="#31" id="part31"/>
    <override part="#32" id="part32"/>
    <override part="#33" id="part33"/>
    <override part="#34" id="part34"/>
    <override part="#35" id="part35"/>
    <override part="#36" id="part36"/>
    <override part="#37" id="part37"/>
    <override part="#38" id="part38"/>
    <override part="#39" id="part39"/>
    <override part="#40" id="part40"/>
    <override part="#41" id="part41"/>
    <override part="#42" id="part42"/>
    <override part="#43" id="part43"/>
  </model>
</scene>
