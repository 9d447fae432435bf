<moves>
  <Fire kills="Grass, Ice" />
  <Grass kills="Water, Stone" />
  <Water kills="Fire, Stone" />
  <Ice kills="Grass, Water" />
  <Stone kills="Fire, Ice" />
</moves>
