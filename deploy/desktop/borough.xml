<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-borough">
    <comment>Borough city</comment>
    <icon name="borough"/>
    <glob pattern="*.borough"/>
  </mime-type>
  <mime-type type="application/x-cty">
    <comment>Classic city</comment>
    <icon name="borough"/>
    <glob pattern="*.cty"/>
  </mime-type>
</mime-info>
