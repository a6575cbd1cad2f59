<?xml version="1.0"?>
<package format="3">
  <name>ros_consumer</name>
  <version>0.0.0</version>
  <description>A user's ROS 2 package that depends on linkwork</description>
  <maintainer email="maintainers@linkwork.invalid">The linkwork authors</maintainer>
  <license>MIT</license>

  <buildtool_depend>ament_cmake</buildtool_depend>
  <depend>linkwork</depend>

  <export>
    <build_type>ament_cmake</build_type>
  </export>
</package>
