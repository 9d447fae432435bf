<?xml version="1.0" encoding="utf-8"?>
<!--
  The Drowned Bell. Play it with: parlour rpg play examples/dungeon.xml
  Elements with a Label are for the player to see; the others are the game's workings.
-->

<Element Id="Story">
  <Element Id="Place" Value="Road" Label="Place" />
  <Element Id="Nights" Value="4" Label="Nights left" Min="0" />
  <Element Id="Nothing" />

  <Action Id="Arrive" Label="Walk into Saltmarsh" Once="true">
    <Say Text="For a hundred years the abbey of Saint Orrin has lain under the mudflats. Last week
      its bell began to ring again, and with every stroke the sea has climbed a little higher up the
      streets of Saltmarsh." />
    <Say Text="The reeve hands you a boathook and all the money in the poor box. 'In {Nights} nights
      the sea wall goes,' she says. 'Go down at low tide and make it stop.'" />
    <Setter Target="Place" Operation="=" Value="Saltmarsh" />
    <Setter Target="Gold" Operation="+" Value="12" />
  </Action>

  <Trigger Target="Nights" Comparison="==" Value="1">
    <Say Text="Water is running under the inn door. If you sleep again, there will be no town to
      wake in." />
  </Trigger>

  <Trigger Target="Nights" Comparison="==" Value="0">
    <Say Text="You wake to the sound of the bell, very close, and the bed turning slowly in black
      water. Saltmarsh has joined its abbey." />
    <End Outcome="lost" />
  </Trigger>
</Element>

<Element Id="Hero">
  <Element Id="Health" Value="20" Label="Health" Min="0" />
  <Element Id="MaxHealth" Value="20" Label="Full health" />
  <Element Id="Level" Value="1" Label="Level" />
  <Element Id="Experience" Value="0" Label="Experience" />
  <Element Id="NextLevel" Value="10" />
  <Element Id="Strength" Value="1" Label="Strength" />
  <Element Id="Armour" Value="0" Label="Armour" />
  <Element Id="Gold" Value="0" Label="Gold" Min="0" />
  <Element Id="Tonics" Value="1" Label="Tonics" Min="0" />

  <Trigger Target="Health" Comparison=">" ValueFrom="MaxHealth">
    <Setter Target="Health" Operation="=" ValueFrom="MaxHealth" />
  </Trigger>

  <Trigger Target="Health" Comparison="&lt;=" Value="6" When="becomes">
    <Require Target="Health" Comparison=">" Value="0" />
    <Say Text="Your knees are going. Drink something, or run." />
  </Trigger>

  <Trigger Target="Health" Comparison="==" Value="0">
    <Say Text="The cold water closes over you. Tonight there will be one more voice in the
      choir." />
    <End Outcome="lost" />
  </Trigger>

  <!-- This trigger changes the element that it watches, so a large reward can pay for several
       levels. -->
  <Trigger Target="Experience" Comparison=">=" ValueFrom="NextLevel">
    <Setter Target="Experience" Operation="-" ValueFrom="NextLevel" />
    <Setter Target="NextLevel" Operation="+" Value="10" />
    <Setter Target="Level" Operation="+" Value="1" />
    <Setter Target="Strength" Operation="+" Value="1" />
    <Setter Target="MaxHealth" Operation="+" Value="5" />
    <Setter Target="Health" Operation="+" Value="5" />
    <Say Text="You are getting the hang of this. You reach level {Level}, with strength
      {Strength}." />
  </Trigger>
</Element>

<Element Id="Saltmarsh">
  <Action Id="AskWidow" Label="Listen to the widow on the quay" Once="true">
    <Require Target="Place" Comparison="==" Value="Saltmarsh" />
    <Say Text="'My grandmother cooked for them,' she says, not looking up from her net. 'The abbot
      barred the doors when the flood came, with the whole town outside. Only his sister Maren could
      ever shame him, and she was outside too.'" />
    <Say Text="'The sexton has the belfry key. Get some iron on your back before you ask for
      it.'" />
  </Action>

  <Action Id="BuyCutlass" Label="Buy a cutlass: 20 gold, +2 strength" Once="true">
    <Require Target="Place" Comparison="==" Value="Saltmarsh" />
    <Require Target="Gold" Comparison=">=" Value="20" />
    <Setter Target="Gold" Operation="-" Value="20" />
    <Setter Target="Strength" Operation="+" Value="2" />
    <Say Text="The chandler wipes the worst of the rust off. 'One owner,' he says. 'Didn't need it
      long.'" />
  </Action>

  <Action Id="BuyMail" Label="Buy a mail shirt: 30 gold, +2 armour" Once="true">
    <Require Target="Place" Comparison="==" Value="Saltmarsh" />
    <Require Target="Gold" Comparison=">=" Value="30" />
    <Setter Target="Gold" Operation="-" Value="30" />
    <Setter Target="Armour" Operation="+" Value="2" />
    <Say Text="'I wouldn't swim in it,' says the chandler." />
  </Action>

  <Action Id="BuyTonic" Label="Buy a tonic: 15 gold">
    <Require Target="Place" Comparison="==" Value="Saltmarsh" />
    <Require Target="Gold" Comparison=">=" Value="15" />
    <Setter Target="Gold" Operation="-" Value="15" />
    <Setter Target="Tonics" Operation="+" Value="1" />
    <Say Text="You pocket a brown bottle. That makes {Tonics}." />
  </Action>

  <Action Id="Browse" Label="Look in the chandler's window">
    <Require Target="Place" Comparison="==" Value="Saltmarsh" />
    <Say Text="A cutlass for 20 gold, a mail shirt for 30, and tonics at 15 a bottle. There is one
      each of the first two, and no credit for people going where you are going." />
  </Action>

  <Action Id="SellChalice" Label="Sell the chalice: 25 gold" Once="true">
    <Require Target="Place" Comparison="==" Value="Saltmarsh" />
    <Require Target="Chalice" Comparison="==" Value="1" />
    <Setter Target="Chalice" Operation="=" Value="0" />
    <Setter Target="Gold" Operation="+" Value="25" />
    <Say Text="The chandler asks no questions, and pays as if he knew the answers." />
  </Action>

  <Action Id="Sleep" Label="Sleep at the inn: full health, costs a night">
    <Require Target="Place" Comparison="==" Value="Saltmarsh" />
    <Setter Target="Health" Operation="=" ValueFrom="MaxHealth" />
    <Setter Target="Nights" Operation="-" Value="1" />
    <Say Text="You sleep with a pillow over your head. The bell comes through it." />
  </Action>

  <Action Id="CrossFlats" Label="Cross the mudflats to the abbey">
    <Require Target="Place" Comparison="==" Value="Saltmarsh" />
    <Setter Target="Place" Operation="=" Value="Cloister" />
    <Say Text="A stair winds down through the mud into a cloister hung with weed. One arch leads to
      the library, one to the crypt, and an iron door to the belfry. Things ripple in the flooded
      garden." />
  </Action>
</Element>

<Element Id="Cloister">
  <Element Id="Chalice" Value="0" />

  <Action Id="HuntEel" Label="Wade into the flooded garden (easy fight)">
    <Require Target="Place" Comparison="==" Value="Cloister" />
    <Require Target="Foe" Comparison="==" Value="" />
    <Say Text="What you took for a fallen column uncoils and opens its mouth. The reeve pays by the
      head." />
    <Setter Target="Foe" Operation="=" Value="conger eel" />
    <Setter Target="FoeHealth" Operation="=" Value="9" />
    <Setter Target="FoeStrength" Operation="=" Value="0" />
    <Setter Target="Reward" Operation="=" Value="4" />
    <Setter Target="Loot" Operation="=" Roll="1d4+3" />
    <Setter Target="Tempo" Operation="=" Value="0" />
    <Setter Target="Rhythm" Operation="=" Value="0" />
  </Action>

  <Action Id="SearchFont" Label="Reach into the font" Once="true">
    <Require Target="Place" Comparison="==" Value="Cloister" />
    <Require Target="Foe" Comparison="==" Value="" />
    <Setter Target="Loot" Operation="=" Roll="2d4+2" />
    <Setter Target="Gold" Operation="+" ValueFrom="Loot" />
    <Setter Target="Health" Operation="-" Value="2" />
    <Say Text="You come up with {Loot} gold in pilgrims' coins, and a crab that is slow to let
      go." />
  </Action>

  <Action Id="EnterLibrary" Label="Go into the library">
    <Require Target="Place" Comparison="==" Value="Cloister" />
    <Require Target="Foe" Comparison="==" Value="" />
    <Setter Target="Place" Operation="=" Value="Library" />
    <Say Text="The books have swollen until they burst their shelves. Small fish browse among the
      sermons." />
  </Action>

  <Action Id="EnterCrypt" Label="Go down to the crypt">
    <Require Target="Place" Comparison="==" Value="Cloister" />
    <Require Target="Foe" Comparison="==" Value="" />
    <Setter Target="Place" Operation="=" Value="Crypt" />
    <Say Text="Forty stone beds, and most of them empty. Somewhere in the dark, a spade scrapes and
      scrapes." />
  </Action>

  <Action Id="EnterBelfry" Label="Unlock the belfry (no way back)">
    <Require Target="Place" Comparison="==" Value="Cloister" />
    <Require Target="Foe" Comparison="==" Value="" />
    <Require Target="Key" Comparison="==" Value="1" />
    <Setter Target="Place" Operation="=" Value="Belfry" />
    <Say Text="The door slams behind you. The abbot hangs from the bell rope, twelve feet of
      barnacle and brocade. 'The doors,' he says, 'are closed.'" />
    <Setter Target="Foe" Operation="=" Value="Drowned Abbot" />
    <Setter Target="FoeHealth" Operation="=" Value="130" />
    <Setter Target="FoeStrength" Operation="=" Value="7" />
    <Setter Target="Reward" Operation="=" Value="0" />
    <Setter Target="Loot" Operation="=" Value="0" />
    <Setter Target="Tempo" Operation="=" Value="1" />
    <Setter Target="Rhythm" Operation="=" Value="0" />
  </Action>

  <Action Id="GoHome" Label="Return to Saltmarsh">
    <Require Target="Place" Comparison="==" Value="Cloister" />
    <Require Target="Foe" Comparison="==" Value="" />
    <Setter Target="Place" Operation="=" Value="Saltmarsh" />
    <Say Text="You squelch back up the high street. People look at your face, and go on filling
      sandbags." />
  </Action>

  <Action Id="Return" Label="Go back to the cloister">
    <Require Target="Place" Comparison="!=" Value="Road" />
    <Require Target="Place" Comparison="!=" Value="Saltmarsh" />
    <Require Target="Place" Comparison="!=" Value="Cloister" />
    <Require Target="Foe" Comparison="==" Value="" />
    <Setter Target="Place" Operation="=" Value="Cloister" />
    <Say Text="You are back among the dripping arches." />
  </Action>
</Element>

<Element Id="Library">
  <Element Id="Riddle" Value="unasked" />
  <Element Id="Locket" Value="0" />

  <Action Id="GreetNovice" Label="Greet the pale boy at the desk" Once="true">
    <Require Target="Place" Comparison="==" Value="Library" />
    <Setter Target="Riddle" Operation="=" Value="asked" />
    <Say Text="You can see the desk through him. 'Nobody has played with me for ages,' he says. 'One
      guess. I come to your door twice a day and never knock. I leave with whatever you have not
      tied down. What am I?'" />
  </Action>

  <Action Id="AnswerWind" Label="Answer: the wind">
    <Require Target="Place" Comparison="==" Value="Library" />
    <Require Target="Riddle" Comparison="==" Value="asked" />
    <Setter Target="Riddle" Operation="=" Value="wrong" />
  </Action>

  <Action Id="AnswerTide" Label="Answer: the tide">
    <Require Target="Place" Comparison="==" Value="Library" />
    <Require Target="Riddle" Comparison="==" Value="asked" />
    <Setter Target="Riddle" Operation="=" Value="right" />
  </Action>

  <Action Id="AnswerTaxman" Label="Answer: the taxman">
    <Require Target="Place" Comparison="==" Value="Library" />
    <Require Target="Riddle" Comparison="==" Value="asked" />
    <Setter Target="Riddle" Operation="=" Value="wrong" />
  </Action>

  <Action Id="ReadLedger" Label="Read the chained ledger" Once="true">
    <Require Target="Place" Comparison="==" Value="Library" />
    <Setter Target="Experience" Operation="+" Value="4" />
    <Say Text="The last page is still legible: 'They are beating on the doors. I hear Maren. I shall
      ring until I cannot.' Below it, in another hand: 'When he rears back, get behind stone.'" />
  </Action>

  <Trigger Target="Riddle" Comparison="==" Value="right">
    <Setter Target="Locket" Operation="=" Value="1" />
    <Setter Target="Experience" Operation="+" Value="6" />
    <Say Text="He claps without a sound, and gives you a tin locket. 'His sister's. It came in under
      the door. Show it to him, and see him stop.'" />
  </Trigger>

  <Trigger Target="Riddle" Comparison="==" Value="wrong">
    <Setter Target="Health" Operation="-" Value="4" />
    <Say Text="'The tide,' he says sadly. 'It's always the tide.' He walks out through you, and it
      is like swallowing January." />
  </Trigger>
</Element>

<Element Id="Crypt">
  <Element Id="Key" Value="0" />

  <Action Id="FightMonk" Label="Disturb a drowned monk (fair fight)">
    <Require Target="Place" Comparison="==" Value="Crypt" />
    <Require Target="Foe" Comparison="==" Value="" />
    <Say Text="He sits up, pours the sea out of his hood, and comes for you with a censer on a
      chain." />
    <Setter Target="Foe" Operation="=" Value="drowned monk" />
    <Setter Target="FoeHealth" Operation="=" Value="18" />
    <Setter Target="FoeStrength" Operation="=" Value="2" />
    <Setter Target="Reward" Operation="=" Value="9" />
    <Setter Target="Loot" Operation="=" Roll="2d4+5" />
    <Setter Target="Tempo" Operation="=" Value="0" />
    <Setter Target="Rhythm" Operation="=" Value="0" />
  </Action>

  <Action Id="OpenTomb" Label="Lever open the founder's tomb" Once="true">
    <Require Target="Place" Comparison="==" Value="Crypt" />
    <Require Target="Foe" Comparison="==" Value="" />
    <Setter Target="Chalice" Operation="=" Value="1" />
    <Say Text="Saint Orrin is holding a silver chalice. You take it. It turns out that he was not
      finished with it." />
    <Setter Target="Foe" Operation="=" Value="saint's skeleton" />
    <Setter Target="FoeHealth" Operation="=" Value="16" />
    <Setter Target="FoeStrength" Operation="=" Value="2" />
    <Setter Target="Reward" Operation="=" Value="10" />
    <Setter Target="Loot" Operation="=" Value="3" />
    <Setter Target="Tempo" Operation="=" Value="0" />
    <Setter Target="Rhythm" Operation="=" Value="0" />
  </Action>

  <Action Id="FightSexton" Label="Follow the sound of the spade (hard fight)">
    <Require Target="Place" Comparison="==" Value="Crypt" />
    <Require Target="Foe" Comparison="==" Value="" />
    <Require Target="Key" Comparison="==" Value="0" />
    <Say Text="The sexton is digging graves in the water, one for everyone in Saltmarsh. A key
      swings at his belt. He measures you by eye." />
    <Setter Target="Foe" Operation="=" Value="sexton" />
    <Setter Target="FoeHealth" Operation="=" Value="42" />
    <Setter Target="FoeStrength" Operation="=" Value="4" />
    <Setter Target="Reward" Operation="=" Value="22" />
    <Setter Target="Loot" Operation="=" Roll="3d6+12" />
    <Setter Target="Tempo" Operation="=" Value="1" />
    <Setter Target="Rhythm" Operation="=" Value="0" />
  </Action>
</Element>

<Element Id="Combat">
  <Element Id="Foe" Label="Foe" />
  <Element Id="FoeHealth" Label="Foe's health" Min="0" />
  <Element Id="FoeStrength" Value="0" />
  <Element Id="Reward" Value="0" />
  <Element Id="Loot" Value="0" />

  <!-- A great foe's Rhythm climbs by its Tempo: at 2 it winds up, and at 3 the blow falls. -->
  <Element Id="Tempo" Value="0" />
  <Element Id="Rhythm" Value="0" />
  <Element Id="Luck" Value="0" />
  <Element Id="Blow" Value="0" />
  <Element Id="Wound" Value="0" Min="0" />
  <Element Id="FoesTurn" Value="0" />

  <Action Id="Strike" Label="Strike">
    <Require Target="Foe" Comparison="!=" Value="" />
    <Setter Target="Blow" Operation="=" Roll="d6" />
    <Setter Target="Blow" Operation="+" ValueFrom="Strength" />
  </Action>

  <Action Id="Lunge" Label="Lunge: double damage, misses half the time">
    <Require Target="Foe" Comparison="!=" Value="" />
    <Setter Target="Luck" Operation="=" Roll="d6" />
  </Action>

  <Action Id="TakeCover" Label="Duck behind a pillar">
    <Require Target="Foe" Comparison="!=" Value="" />
    <Require Target="Rhythm" Comparison="==" Value="3" />
    <Setter Target="Rhythm" Operation="=" Value="0" />
    <Say Text="The blow takes a yard out of the stonework where your head was." />
  </Action>

  <Action Id="ShowLocket" Label="Hold up Maren's locket" Once="true">
    <Require Target="Foe" Comparison="==" Value="Drowned Abbot" />
    <Require Target="Locket" Comparison="==" Value="1" />
    <Setter Target="FoeStrength" Operation="-" Value="2" />
    <Setter Target="Rhythm" Operation="=" Value="0" />
    <Say Text="'Maren?' The rope goes slack. When he lifts his arms again, there is less in
      them." />
  </Action>

  <Action Id="DrinkTonic" Label="Drink a tonic">
    <Require Target="Tonics" Comparison=">" Value="0" />
    <Require Target="Health" Comparison="&lt;" ValueFrom="MaxHealth" />
    <Say Text="It tastes of tar and aniseed, and it works." />
    <Setter Target="Tonics" Operation="-" Value="1" />
    <Setter Target="Health" Operation="+" Roll="2d4+8" />
    <Setter Target="FoesTurn" Operation="=" Value="1" />
  </Action>

  <Action Id="Flee" Label="Run for the cloister">
    <Require Target="Foe" Comparison="!=" Value="" />
    <Require Target="Place" Comparison="!=" Value="Belfry" />
    <Setter Target="Foe" Operation="=" ValueFrom="Nothing" />
    <Setter Target="FoeHealth" Operation="=" ValueFrom="Nothing" />
    <Setter Target="Place" Operation="=" Value="Cloister" />
    <Setter Target="Health" Operation="-" Value="1" />
    <Say Text="You leave some skin on the stairs, and your dignity further down." />
  </Action>

  <!-- Triggers on one element are tested in file order. The first to fire resets it, so the rest
       act as "otherwise". -->
  <Trigger Target="Luck" Comparison=">=" Value="4">
    <Setter Target="Luck" Operation="=" Value="0" />
    <Setter Target="Blow" Operation="=" Roll="d6+1" />
    <Setter Target="Blow" Operation="+" ValueFrom="Strength" />
    <Setter Target="Blow" Operation="*" Value="2" />
  </Trigger>

  <Trigger Target="Luck" Comparison=">" Value="0">
    <Setter Target="Luck" Operation="=" Value="0" />
    <Setter Target="FoesTurn" Operation="=" Value="1" />
    <Say Text="You lunge, and hit a great deal of water." />
  </Trigger>

  <Trigger Target="Blow" Comparison=">" Value="0">
    <Setter Target="FoeHealth" Operation="-" ValueFrom="Blow" />
    <Say Text="You hit the {Foe} for {Blow}." />
    <Setter Target="Blow" Operation="=" Value="0" />
    <Setter Target="FoesTurn" Operation="=" Value="1" />
  </Trigger>

  <Trigger Target="FoeHealth" Comparison="==" Value="0">
    <Require Target="Foe" Comparison="==" Value="Drowned Abbot" />
    <Say Text="The rope parts. The bell falls through the floor with the abbot beneath it, and the
      silence is the loudest thing you have ever heard." />
    <Say Text="When you climb out, the sea is sliding back down the high street, and somebody has
      already started arguing about who pays for the sandbags." />
    <End Outcome="won" />
  </Trigger>

  <Trigger Target="FoeHealth" Comparison="==" Value="0">
    <Require Target="Foe" Comparison="==" Value="sexton" />
    <Setter Target="Key" Operation="=" Value="1" />
    <Say Text="The sexton lies down in the nearest grave and seems glad of it. You take the belfry
      key." />
  </Trigger>

  <Trigger Target="FoeHealth" Comparison="==" Value="0" When="becomes">
    <Require Target="Foe" Comparison="!=" Value="" />
    <Setter Target="Gold" Operation="+" ValueFrom="Loot" />
    <Setter Target="Experience" Operation="+" ValueFrom="Reward" />
    <Say Text="The {Foe} is finished. You gain {Loot} gold and {Reward} experience." />
    <Setter Target="Foe" Operation="=" ValueFrom="Nothing" />
    <Setter Target="FoeHealth" Operation="=" ValueFrom="Nothing" />
  </Trigger>

  <Trigger Target="FoesTurn" Comparison="==" Value="1">
    <Require Target="Foe" Comparison="==" Value="" />
    <Setter Target="FoesTurn" Operation="=" Value="0" />
  </Trigger>

  <Trigger Target="FoesTurn" Comparison="==" Value="1">
    <Require Target="Rhythm" Comparison="==" Value="3" />
    <Setter Target="FoesTurn" Operation="=" Value="0" />
    <Setter Target="Rhythm" Operation="=" Value="0" />
    <Setter Target="Wound" Operation="=" Roll="3d6+3" />
    <Setter Target="Wound" Operation="+" ValueFrom="FoeStrength" />
    <Setter Target="Wound" Operation="-" ValueFrom="Armour" />
    <Setter Target="Health" Operation="-" ValueFrom="Wound" />
    <Say Text="The {Foe} brings it all down on you, for {Wound}." />
  </Trigger>

  <Trigger Target="FoesTurn" Comparison="==" Value="1">
    <Require Target="Rhythm" Comparison="==" Value="2" />
    <Setter Target="FoesTurn" Operation="=" Value="0" />
    <Setter Target="Rhythm" Operation="=" Value="3" />
    <Say Text="The {Foe} rears back, and the water draws back with him." />
  </Trigger>

  <Trigger Target="FoesTurn" Comparison="==" Value="1">
    <Setter Target="FoesTurn" Operation="=" Value="0" />
    <Setter Target="Rhythm" Operation="+" ValueFrom="Tempo" />
    <Setter Target="Wound" Operation="=" Roll="d4" />
    <Setter Target="Wound" Operation="+" ValueFrom="FoeStrength" />
    <Setter Target="Wound" Operation="-" ValueFrom="Armour" />
    <Setter Target="Health" Operation="-" ValueFrom="Wound" />
    <Say Text="The {Foe} hits you for {Wound}." />
  </Trigger>
</Element>
