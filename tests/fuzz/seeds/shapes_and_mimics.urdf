<?xml version="1.0" encoding="ISO-8859-1"?>
<robot name="r">
<link name="a"><collision><origin xyz="0 0 1" rpy="1 2 3"/><geometry><box size="1 2 3"/></geometry></collision></link>
<link name="b"><collision><geometry><cylinder radius="1" length="2"/></geometry></collision></link>
<link name="c"><collision><geometry><sphere radius="1"/></geometry></collision></link>
<link name="d"><visual><geometry><mesh filename="d.stl"/></geometry></visual></link>
<joint name="i" type="prismatic"><parent link="a"/><child link="b"/><limit lower="-1" upper="1" effort="1" velocity="1"/><mimic joint="j" multiplier="2" offset="1"/></joint>
<joint name="j" type="continuous"><parent link="b"/><child link="c"/><mimic joint="shoulder"/></joint>
<joint name="shoulder" type="continuous"><parent link="a"/><child link="d"/><axis xyz="1 2 3"/><dynamics damping="1" friction="2"/></joint>
</robot>
