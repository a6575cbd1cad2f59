<?xml version="1.0"?>
<!-- A fitted robot in version 1 of the format. Every later release must read it to the same torques. -->
<robot name="pendulum">
  <link name="base"/>
  <link name="arm">
    <inertial>
      <origin xyz="0.5 0 0" rpy="0 0 0"/>
      <mass value="2"/>
      <inertia ixx="0.01" ixy="0" ixz="0" iyy="0.25" iyz="0" izz="0.25"/>
    </inertial>
  </link>
  <joint name="shoulder" type="continuous">
    <parent link="base"/>
    <child link="arm"/>
    <axis xyz="0 1 0"/>
    <dynamics damping="0.5" friction="2"/>
    <linkwork_fit version="1" friction_speeds="0.01 0.04 0.2 0.3" friction_shares="0.25 0.25 0.125 0.375" rotor_inertia="0.125" torque_offset="-0.25" load_friction="0.0625" error="0.1"><spring rate="4" free_position="0.5" push="positive"/></linkwork_fit>
  </joint>
</robot>
