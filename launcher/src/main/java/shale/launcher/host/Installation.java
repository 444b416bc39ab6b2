package shale.launcher.host;

import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shale.ir.api.compiler.CompilerFault;

/** The folder that holds {@code launcher.jar}, its class path in {@code lib}, and the {@code bundles} to start. */
public record Installation(Path home) {
    /** The installation that the launcher was loaded from. */
    public static Installation ofThisClass() {
        try {
            URL location =
                    Installation.class.getProtectionDomain().getCodeSource().getLocation();
            return new Installation(Path.of(location.toURI()).resolve("..").normalize());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The jars in one of its folders, in the order of their names. */
    List<Path> jars(String folder) {
        File[] files = home.resolve(folder).toFile().listFiles();
        if (files == null) {
            throw new CompilerFault(home + " is not an installation of Shale: it has no folder '" + folder + "'");
        }
        Arrays.sort(files);
        List<Path> jars = new ArrayList<>();
        for (File file : files) {
            if (file.getName().endsWith(".jar")) {
                jars.add(file.toPath());
            }
        }
        return jars;
    }

    /** Changes whenever one of the jars does, so that a server from an earlier build is not taken for this one. */
    public long fingerprint() {
        List<Path> jars = jars(".");
        jars.addAll(jars("lib"));
        jars.addAll(jars("bundles"));
        long fingerprint = home.hashCode();
        for (Path jar : jars) {
            fingerprint = fingerprint * 31 + jar.toFile().lastModified();
        }
        return fingerprint;
    }
}
