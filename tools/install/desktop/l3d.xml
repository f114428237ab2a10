<?xml version="1.0" encoding="UTF-8"?>
<!-- The types that l3d-view opens and that get thumbnails. Those with no comment are described by shared-mime-info. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/gltf+json"/>
  <mime-type type="model/gltf-binary"/>
  <mime-type type="model/3mf"/>
  <mime-type type="model/stl"/>
  <mime-type type="model/obj"/>
  <mime-type type="model/vnd.collada+xml">
    <comment>Collada model</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.dae"/>
  </mime-type>
  <mime-type type="model/x-collada-zip">
    <comment>Collada archive</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.zae"/>
  </mime-type>
  <mime-type type="model/x-fbx">
    <comment>FBX model</comment>
    <glob pattern="*.fbx"/>
  </mime-type>
  <mime-type type="model/x-off">
    <comment>OFF model</comment>
    <glob pattern="*.off"/>
  </mime-type>
  <mime-type type="model/x-ply">
    <comment>PLY model</comment>
    <glob pattern="*.ply"/>
  </mime-type>
</mime-info>
