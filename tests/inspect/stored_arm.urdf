<?xml version="1.0"?>
<!-- Release 0.1 wrote emitted_by_0_1.hpp from this file, with the joint tilt locked at 0.25. -->
<robot name="stored arm">
  <link name="base"/>
  <link name="arm">
    <inertial>
      <origin xyz="0.3 0.01 -0.02" rpy="0.1 0.2 0.3"/> <mass value="2.5"/>
      <inertia ixx="0.02" iyy="0.09" izz="0.08" ixy="0.001" ixz="-0.002" iyz="0.003"/>
    </inertial>
  </link>
  <link name="wrist"/>
  <link name="hand"/>
  <link name="left"/>
  <link name="right">
    <inertial>
      <mass value="0.1"/> <inertia ixx="1e-4" iyy="1e-4" izz="1e-4" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="shoulder" type="revolute">
    <parent link="base"/> <child link="arm"/> <axis xyz="0 1 0"/>
    <origin xyz="0 0 0.2" rpy="0 0 1.5707963267948966"/>
    <limit lower="-2" upper="2.5" velocity="3" effort="40"/> <dynamics damping="0.2" friction="0.5"/>
  </joint>
  <joint name="tilt" type="continuous">
    <parent link="arm"/> <child link="wrist"/> <origin xyz="0.6 0 0"/> <axis xyz="0 0 1"/>
  </joint>
  <joint name="mount" type="fixed">
    <parent link="wrist"/> <child link="hand"/> <origin xyz="0.05 0 0"/>
  </joint>
  <joint name="grip" type="prismatic">
    <parent link="hand"/> <child link="left"/> <axis xyz="0 1 0"/> <limit lower="0" upper="0.04"/>
  </joint>
  <joint name="follow" type="prismatic">
    <parent link="hand"/> <child link="right"/> <axis xyz="0 1 0"/> <limit lower="-0.1" upper="0"/>
    <mimic joint="grip" multiplier="-1" offset="-0.01"/>
  </joint>
</robot>
