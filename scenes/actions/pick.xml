<?xml version="1.0" encoding="UTF-8"?>
<!-- For robot-arm.xml: from the green pad to the blue one. Times are fractions of the duration, and positions of the range. -->
<action action_name="pick" speed="1" cycle="true">
  <joint_movement joint_name="base" duration="8">
    <interpolation type="ease-in_ease-out"/>
    <dof_movement dofID="FLEXION" initialTime="0" finalTime="0.15" finalPosition="0.3"/>
    <dof_movement dofID="FLEXION" initialTime="0.42" finalTime="0.62" finalPosition="0.7">
      <error overshoot="0.08" offset="0" peak_time="0.75"/>
    </dof_movement>
    <dof_movement dofID="FLEXION" initialTime="0.86" finalTime="1" finalPosition="0.5"/>
  </joint_movement>
  <joint_movement joint_name="shoulder" duration="8">
    <interpolation type="ease-in_ease-out"/>
    <dof_movement dofID="FLEXION" initialTime="0" finalTime="0.15" finalPosition="0.571"/>
    <dof_movement dofID="FLEXION" initialTime="0.15" finalTime="0.25" finalPosition="0.756"/>
    <dof_movement dofID="FLEXION" initialTime="0.32" finalTime="0.42" finalPosition="0.571"/>
    <dof_movement dofID="FLEXION" initialTime="0.62" finalTime="0.71" finalPosition="0.756"/>
    <dof_movement dofID="FLEXION" initialTime="0.78" finalTime="0.86" finalPosition="0.571"/>
    <dof_movement dofID="FLEXION" initialTime="0.86" finalTime="1" finalPosition="0.25"/>
  </joint_movement>
  <joint_movement joint_name="elbow" duration="8">
    <interpolation type="ease-in_ease-out"/>
    <dof_movement dofID="FLEXION" initialTime="0" finalTime="0.15" finalPosition="0.597"/>
    <dof_movement dofID="FLEXION" initialTime="0.15" finalTime="0.25" finalPosition="0.701"/>
    <dof_movement dofID="FLEXION" initialTime="0.32" finalTime="0.42" finalPosition="0.597"/>
    <dof_movement dofID="FLEXION" initialTime="0.62" finalTime="0.71" finalPosition="0.701"/>
    <dof_movement dofID="FLEXION" initialTime="0.78" finalTime="0.86" finalPosition="0.597"/>
    <dof_movement dofID="FLEXION" initialTime="0.86" finalTime="1" finalPosition="0.5"/>
  </joint_movement>
  <joint_movement joint_name="wrist" duration="8">
    <interpolation type="ease-in_ease-out"/>
    <dof_movement dofID="FLEXION" initialTime="0" finalTime="0.15" finalPosition="0.769"/>
    <dof_movement dofID="FLEXION" initialTime="0.15" finalTime="0.25" finalPosition="0.612"/>
    <dof_movement dofID="FLEXION" initialTime="0.32" finalTime="0.42" finalPosition="0.769"/>
    <dof_movement dofID="FLEXION" initialTime="0.62" finalTime="0.71" finalPosition="0.612"/>
    <dof_movement dofID="FLEXION" initialTime="0.78" finalTime="0.86" finalPosition="0.769"/>
    <dof_movement dofID="FLEXION" initialTime="0.86" finalTime="1" finalPosition="0.5"/>
    <dof_movement dofID="TWIST" initialTime="0.42" finalTime="0.62" finalPosition="0.76"/>
    <dof_movement dofID="TWIST" initialTime="0.86" finalTime="1" finalPosition="0.5"/>
  </joint_movement>
  <joint_movement joint_name="leftFinger" duration="8">
    <interpolation type="ease-in_ease-out"/>
    <dof_movement dofID="FLEXION" initialTime="0.05" finalTime="0.15" finalPosition="0.85"/>
    <dof_movement dofID="FLEXION" initialTime="0.25" finalTime="0.31" finalPosition="0.2"/>
    <dof_movement dofID="FLEXION" initialTime="0.71" finalTime="0.77" finalPosition="0.85"/>
    <dof_movement dofID="FLEXION" initialTime="0.86" finalTime="1" finalPosition="0.25"/>
  </joint_movement>
  <joint_movement joint_name="rightFinger" duration="8">
    <interpolation type="ease-in_ease-out"/>
    <dof_movement dofID="FLEXION" initialTime="0.05" finalTime="0.15" finalPosition="0.85"/>
    <dof_movement dofID="FLEXION" initialTime="0.25" finalTime="0.31" finalPosition="0.2"/>
    <dof_movement dofID="FLEXION" initialTime="0.71" finalTime="0.77" finalPosition="0.85"/>
    <dof_movement dofID="FLEXION" initialTime="0.86" finalTime="1" finalPosition="0.25"/>
  </joint_movement>
</action>
