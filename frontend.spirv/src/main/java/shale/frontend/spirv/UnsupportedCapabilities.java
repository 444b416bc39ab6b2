package shale.frontend.spirv;

/** Names the capabilities that users are likely to meet and that Shale lacks. */
final class UnsupportedCapabilities {
    private UnsupportedCapabilities() {}

    static String name(int number) {
        return switch (number) {
            case 3 -> "Tessellation";
            case 4 -> "Addresses";
            case 5 -> "Linkage";
            case 6 -> "Kernel";
            case 41 -> "SparseResidency";
            case 42 -> "MinLod";
            case 53 -> "TransformFeedback";
            case 4422 -> "FragmentShadingRateKHR";
            case 4423 -> "SubgroupBallotKHR";
            case 4431 -> "SubgroupVoteKHR";
            case 4441 -> "VariablePointersStorageBuffer";
            case 4442 -> "VariablePointers";
            case 4465 -> "DenormFlushToZero";
            case 4472 -> "RayQueryKHR";
            case 4479 -> "RayTracingKHR";
            case 5283 -> "MeshShadingEXT";
            case 5284 -> "FragmentBarycentricKHR";
            case 5345 -> "VulkanMemoryModel";
            case 6022 -> "CooperativeMatrixKHR";
            default -> "numbered " + Integer.toUnsignedString(number);
        };
    }
}
