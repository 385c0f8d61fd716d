<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
        "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout belongs to the formatter: run `mvn spotless:apply`. -->
<module name="Checker">
  <module name="LineLength">
    <property name="max" value="120"/>
  </module>
  <module name="FileLength">
    <property name="max" value="600"/>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="checks" value="MissingJavadoc"/>
    <property name="files" value="[\\/]src[\\/]test[\\/]"/>
  </module>

  <module name="TreeWalker">
    <module name="MissingJavadocType"/>
    <module name="MissingJavadocMethod"/>
    <module name="InvalidJavadocPosition"/>

    <module name="PackageName"/>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="ConstantName"/>
    <module name="MemberName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>
    <module name="RecordComponentName"/>

    <module name="AvoidStarImport"/>
    <module name="RedundantImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>

    <module name="ArrayTypeStyle"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="MethodLength">
      <property name="max" value="80"/>
    </module>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="OneTopLevelClass"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="UpperEll"/>
  </module>
</module>
