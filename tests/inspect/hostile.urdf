<?xml version="1.0" encoding="UTF-8"?>
<!-- Branches, mimic joints, every field of a row, and names that look like C++. -->
<robot name="9 class */ &quot;&#10;#error __é??/">
  <link name="*/ #error /*">
    <inertial>
      <mass value="3"/>
      <inertia ixx="0.1" iyy="0.1" izz="0.1" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <link name="&quot;}; int injected; //">
    <inertial>
      <origin xyz="0.1 -0.02 0.30000000000000004" rpy="0.3 -0.2 0.1"/>
      <mass value="2.5"/>
      <inertia ixx="0.04" iyy="0.05" izz="0.03" ixy="0.001" ixz="-0.002" iyz="0.003"/>
    </inertial>
  </link>
  <link name="two&#10;1ines&#13;&#9;&#27;[2J">
    <inertial>
      <origin xyz="0 0.15 0"/>
      <mass value="1.25"/>
      <inertia ixx="0.02" iyy="0.01" izz="0.02" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <link name="ends in \">
    <inertial>
      <origin xyz="0.01 0 0.02"/>
      <mass value="0.2"/>
      <inertia ixx="1e-4" iyy="1e-4" izz="1e-4" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <link name="é7 腕 🤖 &#x202e;">
    <inertial>
      <origin xyz="0 0.03 0.02"/>
      <mass value="0.3"/>
      <inertia ixx="2e-4" iyy="2e-4" izz="1e-4" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <link name="%s%n \x41 \u0041">
    <inertial>
      <origin xyz="0.2 0 0"/>
      <mass value="0.5"/>
      <inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <link name="R&quot;(raw)&quot;"/>

  <joint name="??/" type="revolute">
    <parent link="*/ #error /*"/>
    <child link="&quot;}; int injected; //"/>
    <origin xyz="-0 0 0.1" rpy="1.5708 0 3.141592653589793"/>
    <axis xyz="0 0 1"/>
    <limit lower="-2" upper="2" effort="1" velocity="123456789012345678901"/>
    <dynamics damping="0.7" friction="5e-324"/>
  </joint>
  <joint name="namespace" type="continuous">
    <parent link="&quot;}; int injected; //"/>
    <child link="two&#10;1ines&#13;&#9;&#27;[2J"/>
    <origin xyz="0.3 0.05 0" rpy="0.1 0.2 0.3"/>
    <axis xyz="1 2 -2"/>
  </joint>
  <joint name="'\'" type="prismatic">
    <parent link="two&#10;1ines&#13;&#9;&#27;[2J"/>
    <child link="ends in \"/>
    <origin xyz="0 0.3 0"/>
    <limit lower="0" upper="0.04" effort="100" velocity="0.2"/>
  </joint>
  <joint name="??=error" type="revolute">
    <parent link="two&#10;1ines&#13;&#9;&#27;[2J"/>
    <child link="é7 腕 🤖 &#x202e;"/>
    <origin xyz="0 0.3 0.1"/>
    <axis xyz="0 -1 0"/>
    <limit lower="-3" upper="3" effort="16777217" velocity="2"/>
    <mimic joint="??/" multiplier="-0.5" offset="0.25"/>
  </joint>
  <joint name="held" type="revolute">
    <parent link="&quot;}; int injected; //"/>
    <child link="%s%n \x41 \u0041"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1" upper="1" effort="10" velocity="1"/>
  </joint>
  <joint name="// fixed" type="fixed">
    <parent link="ends in \"/>
    <child link="R&quot;(raw)&quot;"/>
    <origin xyz="0 0 0.05" rpy="0 -1.5707963267948966 0"/>
  </joint>
</robot>
