package shale.launcher.host;

/** Says why a change of plug-ins was not made. The compiler goes on as it was. */
public final class PluginRefusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    PluginRefusal(String reason) {
        super(reason);
    }

    PluginRefusal(String reason, Throwable cause) {
        super(reason, cause);
    }
}
