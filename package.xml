<?xml version="1.0"?>
<package format="3">
  <name>linkwork</name>
  <version>0.1.0</version>
  <description>Kinematics and dynamics for robot controllers</description>
  <!-- The format requires an address. The project has none, so this one is reserved. -->
  <maintainer email="maintainers@linkwork.invalid">The linkwork authors</maintainer>
  <license>MIT</license>

  <buildtool_depend>cmake</buildtool_depend>
  <depend>eigen</depend>
  <depend>pugixml-dev</depend>
  <depend>assimp-dev</depend>
  <depend>libqhull</depend>

  <export>
    <build_type>cmake</build_type>
  </export>
</package>
