package shale.ir.api.compiler;

/**
 * The bundle that registered a service.
 *
 * @param thirdParty whether it is a plug-in, whose results are always validated
 */
public record Origin(String bundle, String version, boolean thirdParty) {
    @Override
    public String toString() {
        return "bundle " + bundle + " " + version;
    }
}
