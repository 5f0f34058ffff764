<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="dungeon" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="tiles.png" width="128" height="16"/>
 <tile id="2" type="Start"/>
 <tile id="3" type="Key"/>
 <tile id="4" type="Door"/>
 <tile id="5" type="Chest">
  <properties>
   <property name="gold" type="int" value="10"/>
  </properties>
 </tile>
 <tile id="6" type="Stairs"/>
 <tile id="7" type="Exit"/>
</tileset>
