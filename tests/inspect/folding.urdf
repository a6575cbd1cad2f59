<?xml version="1.0"?>
<!-- The arm always touches the base. The forearm touches the arm only when the elbow folds. -->
<robot name="folding">
  <link name="base">
    <collision><geometry><cylinder radius="0.1" length="0.2"/></geometry></collision>
  </link>
  <link name="arm">
    <collision><origin xyz="0.45 0 0"/><geometry><box size="0.9 0.1 0.1"/></geometry></collision>
  </link>
  <link name="forearm">
    <collision><origin xyz="0.3 0 0"/><geometry><box size="0.4 0.1 0.1"/></geometry></collision>
  </link>
  <link name="tip">
    <collision><geometry><mesh filename="package://folding_parts/tip.obj"/></geometry></collision>
  </link>

  <joint name="shoulder" type="continuous">
    <parent link="base"/><child link="arm"/><axis xyz="0 0 1"/>
  </joint>
  <joint name="elbow" type="continuous">
    <parent link="arm"/><child link="forearm"/><origin xyz="1 0 0"/><axis xyz="0 0 1"/>
  </joint>
  <joint name="flange" type="fixed">
    <parent link="forearm"/><child link="tip"/><origin xyz="0.5 0 0"/>
  </joint>
</robot>
