<Element Id="Hero">
  <Element Id="Rank" Value="1" />
  <Element Id="Fame" Value="0" />
  <Action Id="HelpFarmer" Label="Help the farmer">
    <Setter Target="Fame" Operation="+" Value="10" />
  </Action>
  <Trigger Target="Fame" Comparison=">=" Value="10">
    <Setter Target="Rank" Operation="=" Value="2" />
  </Trigger>
</Element>
