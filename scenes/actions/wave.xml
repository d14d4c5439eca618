<?xml version="1.0" encoding="UTF-8"?>
<!-- For robot-arm.xml. It moves only the elbow and the wrist, so it can play over another action. -->
<action action_name="wave" speed="1" cycle="false">
  <joint_movement joint_name="elbow" duration="3">
    <interpolation type="ease-in_ease-out"/>
    <dof_movement dofID="FLEXION" initialTime="0" finalTime="0.2" finalPosition="0.25"/>
    <dof_movement dofID="FLEXION" initialTime="0.2" finalTime="0.8" finalPosition="0.3">
      <noise amplitude="0.04" length="0.06"/>
    </dof_movement>
    <dof_movement dofID="FLEXION" initialTime="0.8" finalTime="1" finalPosition="0.5"/>
  </joint_movement>
  <joint_movement joint_name="wrist" duration="3">
    <interpolation type="ease-in_ease-out"/>
    <dof_movement dofID="FLEXION" initialTime="0" finalTime="0.2" finalPosition="0.1"/>
    <dof_movement dofID="FLEXION" initialTime="0.2" finalTime="0.35" finalPosition="0.45"/>
    <dof_movement dofID="FLEXION" initialTime="0.35" finalTime="0.5" finalPosition="0.1"/>
    <dof_movement dofID="FLEXION" initialTime="0.5" finalTime="0.65" finalPosition="0.45"/>
    <dof_movement dofID="FLEXION" initialTime="0.65" finalTime="0.8" finalPosition="0.1"/>
    <dof_movement dofID="FLEXION" initialTime="0.8" finalTime="1" finalPosition="0.5"/>
    <dof_movement dofID="TWIST" initialTime="0" finalTime="0.2" finalPosition="0.76"/>
    <dof_movement dofID="TWIST" initialTime="0.2" finalTime="0.8" finalPosition="0.76">
      <noise amplitude="0.04" length="0.06"/>
    </dof_movement>
    <dof_movement dofID="TWIST" initialTime="0.8" finalTime="1" finalPosition="0.5"/>
  </joint_movement>
</action>
