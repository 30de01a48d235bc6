// What game/render/daylight.py packs, by name. Colours are in linear light.
#ifndef DAYLIGHT
uniform vec4 daylightRows[7];
#define DAYLIGHT(n) daylightRows[n]
#endif

#define zenithColour DAYLIGHT(0).rgb
#define starLevel DAYLIGHT(0).a
#define horizonColour DAYLIGHT(1).rgb
#define cloudCover DAYLIGHT(1).a
#define directLight DAYLIGHT(2).rgb  // of the sun or the moon
#define waterSeconds DAYLIGHT(2).a
#define skyLight DAYLIGHT(3).rgb
#define moonIsUp DAYLIGHT(3).a
#define glowColour DAYLIGHT(4).rgb   // round the disc
#define toDisc DAYLIGHT(5)
#define cloudOrigin DAYLIGHT(6).xyz  // the eye's x, z and w, in cells of the clouds' noise
#define cloudHeight DAYLIGHT(6).w
