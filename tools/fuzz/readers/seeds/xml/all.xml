<scenefile>
  <globaldata><ambientcoeff v="0.5"/><diffusecoeff v="0.5"/><specularcoeff v="0.5"/></globaldata>
  <cameradata><pos x="3" y="3" z="3"/><focus x="0" y="0" z="0"/><up x="0" y="1" z="0"/><heightangle v="30"/></cameradata>
  <lightdata><color r="1" g="1" b="1"/><position x="0" y="4" z="0"/><function v1="1" v2="0" v3="0"/></lightdata>
  <lightdata><type v="spot"/><direction x="0" y="-1" z="0"/><angle v="30"/><penumbra v="5"/></lightdata>
  <object type="tree" name="a">
    <transblock>
      <scale x="1" y="2" z="1"/>
      <object type="primitive" name="cone"><shininess v="9"/><texture file="a.png" u="2" v="2"/><blend v="1"/></object>
    </transblock>
  </object>
  <object type="tree" name="root">
    <transblock><translate x="1" y="0" z="0"/><rotate x="0" y="0" z="1" angle="90"/><object type="master" name="a"/></transblock>
    <transblock>
      <matrix>
        <row0 v1="1" v2="0" v3="0" v4="1"/><row1 v1="0" v2="1" v3="0" v4="0"/>
        <row2 v1="0" v2="0" v3="1" v4="0"/><row3 v1="0" v2="0" v3="0" v4="1"/>
      </matrix>
      <object type="tree"><transblock><object type="primitive" name="mesh" meshfile="a.obj"/></transblock></object>
    </transblock>
  </object>
</scenefile>
