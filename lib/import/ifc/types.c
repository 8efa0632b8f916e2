/* The instantiable subtypes of IfcProduct in IFC 2x3, 4, 4.1 and 4.3. Files write them in upper case. */
#include "import/ifc/ifc.h"

#include <stdlib.h>

/* Each list is sorted without regard to case. */
/* clang-format off */
static const char *const physical_types[] = {
    "IfcActuator", "IfcAirTerminal", "IfcAirTerminalBox", "IfcAirToAirHeatRecovery", "IfcAlarm",
    "IfcAudioVisualAppliance", "IfcBeam", "IfcBeamStandardCase", "IfcBearing", "IfcBoiler", "IfcBorehole",
    "IfcBridge", "IfcBridgePart", "IfcBuilding", "IfcBuildingElementPart", "IfcBuildingElementProxy",
    "IfcBuildingStorey", "IfcBuiltElement", "IfcBurner", "IfcCableCarrierFitting", "IfcCableCarrierSegment",
    "IfcCableFitting", "IfcCableSegment", "IfcCaissonFoundation", "IfcChiller", "IfcChimney",
    "IfcCivilElement", "IfcCoil", "IfcColumn", "IfcColumnStandardCase", "IfcCommunicationsAppliance",
    "IfcCompressor", "IfcCondenser", "IfcController", "IfcConveyorSegment", "IfcCooledBeam",
    "IfcCoolingTower", "IfcCourse", "IfcCovering", "IfcCurtainWall", "IfcDamper", "IfcDeepFoundation",
    "IfcDiscreteAccessory", "IfcDistributionBoard", "IfcDistributionChamberElement",
    "IfcDistributionControlElement", "IfcDistributionElement", "IfcDistributionFlowElement", "IfcDoor",
    "IfcDoorStandardCase", "IfcDuctFitting", "IfcDuctSegment", "IfcDuctSilencer", "IfcEarthworksElement",
    "IfcEarthworksFill", "IfcElectricalElement", "IfcElectricAppliance", "IfcElectricDistributionBoard",
    "IfcElectricDistributionPoint", "IfcElectricFlowStorageDevice", "IfcElectricFlowTreatmentDevice",
    "IfcElectricGenerator", "IfcElectricMotor", "IfcElectricTimeControl", "IfcElementAssembly",
    "IfcEnergyConversionDevice", "IfcEngine", "IfcEquipmentElement", "IfcEvaporativeCooler", "IfcEvaporator",
    "IfcFacility", "IfcFacilityPartCommon", "IfcFan", "IfcFastener", "IfcFilter",
    "IfcFireSuppressionTerminal", "IfcFlowController", "IfcFlowFitting", "IfcFlowInstrument", "IfcFlowMeter",
    "IfcFlowMovingDevice", "IfcFlowSegment", "IfcFlowStorageDevice", "IfcFlowTerminal",
    "IfcFlowTreatmentDevice", "IfcFooting", "IfcFurnishingElement", "IfcFurniture", "IfcGeographicElement",
    "IfcGeomodel", "IfcGeoslice", "IfcGeotechnicalStratum", "IfcHeatExchanger", "IfcHumidifier",
    "IfcImpactProtectionDevice", "IfcInterceptor", "IfcJunctionBox", "IfcKerb", "IfcLamp", "IfcLightFixture",
    "IfcLiquidTerminal", "IfcMarineFacility", "IfcMarinePart", "IfcMechanicalFastener", "IfcMedicalDevice",
    "IfcMember", "IfcMemberStandardCase", "IfcMobileTelecommunicationsAppliance", "IfcMooringDevice",
    "IfcMotorConnection", "IfcNavigationElement", "IfcOutlet", "IfcPavement", "IfcPile", "IfcPipeFitting",
    "IfcPipeSegment", "IfcPlate", "IfcPlateStandardCase", "IfcProjectionElement", "IfcProtectiveDevice",
    "IfcProtectiveDeviceTrippingUnit", "IfcProxy", "IfcPump", "IfcRail", "IfcRailing", "IfcRailway",
    "IfcRailwayPart", "IfcRamp", "IfcRampFlight", "IfcReinforcedSoil", "IfcReinforcingBar",
    "IfcReinforcingMesh", "IfcRoad", "IfcRoadPart", "IfcRoof", "IfcSanitaryTerminal", "IfcSensor",
    "IfcShadingDevice", "IfcSign", "IfcSignal", "IfcSite", "IfcSlab", "IfcSlabElementedCase",
    "IfcSlabStandardCase", "IfcSolarDevice", "IfcSpaceHeater", "IfcStackTerminal", "IfcStair",
    "IfcStairFlight", "IfcSurfaceFeature", "IfcSwitchingDevice", "IfcSystemFurnitureElement", "IfcTank",
    "IfcTendon", "IfcTendonAnchor", "IfcTendonConduit", "IfcTrackElement", "IfcTransformer",
    "IfcTransportElement", "IfcTubeBundle", "IfcUnitaryControlElement", "IfcUnitaryEquipment", "IfcValve",
    "IfcVehicle", "IfcVibrationDamper", "IfcVibrationIsolator", "IfcWall", "IfcWallElementedCase",
    "IfcWallStandardCase", "IfcWasteTerminal", "IfcWindow", "IfcWindowStandardCase",
};

static const char *const other_types[] = {
    "IfcAlignment", "IfcAlignmentCant", "IfcAlignmentHorizontal", "IfcAlignmentSegment",
    "IfcAlignmentVertical", "IfcAnnotation", "IfcChamferEdgeFeature", "IfcDistributionPort",
    "IfcEarthworksCut", "IfcExternalSpatialElement", "IfcGrid", "IfcLinearElement",
    "IfcLinearPositioningElement", "IfcOpeningElement", "IfcOpeningStandardCase", "IfcReferent",
    "IfcRoundedEdgeFeature", "IfcSpace", "IfcSpatialZone", "IfcStructuralCurveAction",
    "IfcStructuralCurveConnection", "IfcStructuralCurveMember", "IfcStructuralCurveMemberVarying",
    "IfcStructuralCurveReaction", "IfcStructuralLinearAction", "IfcStructuralLinearActionVarying",
    "IfcStructuralPlanarAction", "IfcStructuralPlanarActionVarying", "IfcStructuralPointAction",
    "IfcStructuralPointConnection", "IfcStructuralPointReaction", "IfcStructuralSurfaceAction",
    "IfcStructuralSurfaceConnection", "IfcStructuralSurfaceMember", "IfcStructuralSurfaceMemberVarying",
    "IfcStructuralSurfaceReaction", "IfcVirtualElement", "IfcVoidingFeature",
};
/* clang-format on */

typedef struct type_key {
    const char *name;
    size_t length;
} type_key;

static int lower_case(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static int compare_name(const void *key_pointer, const void *entry)
{
    const type_key *key = key_pointer;
    const char *name = *(const char *const *)entry;
    for (size_t i = 0; i < key->length; i++)
        if (lower_case(key->name[i]) != lower_case(name[i]))
            return lower_case(key->name[i]) - lower_case(name[i]);
    return -name[key->length];
}

static const char *find_in(const char *const *names, size_t size, type_key key)
{
    const char *const *found = bsearch(&key, names, size / sizeof *names, sizeof *names, compare_name);
    return found ? *found : NULL;
}

ifc_type vrc_ifc_find_type(const char *name, size_t length)
{
    const type_key key = {name, length};
    const char *physical = find_in(physical_types, sizeof physical_types, key);
    return physical ? (ifc_type){physical, true}
                    : (ifc_type){find_in(other_types, sizeof other_types, key), false};
}
