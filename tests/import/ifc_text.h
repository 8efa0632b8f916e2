/* Writes small IFC files. */
#ifndef TESTS_IMPORT_IFC_TEXT_H
#define TESTS_IMPORT_IFC_TEXT_H

#define IFC_METRES "#2=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);\n"
#define IFC_FEET                                                                                             \
    "#2=IFCCONVERSIONBASEDUNIT(#20,.LENGTHUNIT.,'FOOT',#21);#20=IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0);"     \
    "#21=IFCMEASUREWITHUNIT(IFCLENGTHMEASURE(0.3048),#22);#22=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);\n"

/* Seven lines. #4 is the identity, #5 the context, #7 the direction up, and #10 the placement at `origin`. */
#define IFC_START(schema, unit, origin)                                                                      \
    "ISO-10303-21;\n"                                                                                        \
    "HEADER;FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');FILE_SCHEMA(('" schema "'));\n" \
    "ENDSEC;DATA;#1=IFCPROJECT('0000000000000000000001',$,'Project',$,$,$,$,(#5),#6);\n" unit                \
    "#3=IFCCARTESIANPOINT((0.,0.,0.));#4=IFCAXIS2PLACEMENT3D(#3,$,$);#6=IFCUNITASSIGNMENT((#2));\n"          \
    "#5=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,#4,$);#7=IFCDIRECTION((0.,0.,1.));\n"            \
    "#8=IFCCARTESIANPOINT((" origin "));#9=IFCAXIS2PLACEMENT3D(#8,$,$);#10=IFCLOCALPLACEMENT($,#9);\n"
#define IFC_END "ENDSEC;\nEND-ISO-10303-21;\n"

/* Each macro below gives one line, and uses instance numbers that start with the two digits n. */

/* The element #n0, whose shape is #n1. `rest` is its attributes after its tag. */
#define IFC_ELEMENT(n, type, name, kind, rest)                                                               \
    "#" #n "0=" type "('00000000000000000000" #n "',$,'" name "',$,$,#10,#" #n "2,$" rest ");"               \
    "#" #n "2=IFCPRODUCTDEFINITIONSHAPE($,$,(#" #n "3));"                                                    \
    "#" #n "3=IFCSHAPEREPRESENTATION(#5,'Body','" kind "',(#" #n "1));\n"

/* The shape #n1: a box that stands on z = 0, with the middle of its base at `centre`. */
#define IFC_BOX(n, centre, base_size, height)                                                                \
    "#" #n "1=IFCEXTRUDEDAREASOLID(#" #n "4,#4,#7," height ");"                                              \
    "#" #n "4=IFCRECTANGLEPROFILEDEF(.AREA.,$,#" #n "5," base_size ");"                                      \
    "#" #n "5=IFCAXIS2PLACEMENT2D(#" #n "6,$);#" #n "6=IFCCARTESIANPOINT((" centre "));\n"

/* A wall of 4 by 0.2 by 3 units, with an area of 26.8, in two lines. */
#define IFC_WALL IFC_ELEMENT(11, "IFCWALL", "North", "SweptSolid", ",$") IFC_BOX(11, "2.,0.1", "4.,0.2", "3.")
#define IFC_WALL_FILE IFC_START("IFC4", IFC_METRES, "0.,0.,0.") IFC_WALL IFC_END

#endif
