package shale.launcher.host;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import org.osgi.framework.Constants;
import shale.launcher.io.FileFailure;

/**
 * A plug-in as a bundle in memory, so that its file can change or go while it runs.
 *
 * @param path where it was read from
 */
record PluginFile(Path path, byte[] jar) {
    /** The manifest header that lists a bundle's rule files, with commas between them. */
    static final String RULES_HEADER = "Shale-Rules";

    private static final String RULES = ".rules";

    static boolean isPlugin(Path path) {
        return hasExtension(path, RULES) || hasExtension(path, ".jar");
    }

    private static boolean hasExtension(Path path, String extension) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(extension);
    }

    boolean isBareRules() {
        return hasExtension(path, RULES);
    }

    /** Reads a bundle, or makes one of a bare rule file. */
    static PluginFile read(Path path) {
        if (!isPlugin(path)) {
            throw new PluginRefusal(path + " is neither a .jar nor a .rules file");
        }
        try {
            byte[] content = Files.readAllBytes(path);
            return new PluginFile(path, hasExtension(path, RULES) ? bundleOfRules(path, content) : content);
        } catch (IOException e) {
            throw new PluginRefusal("cannot read " + path + ": " + FileFailure.reason(e), e);
        }
    }

    private static byte[] bundleOfRules(Path path, byte[] rules) throws IOException {
        String name = symbolicName(String.valueOf(path.getFileName()));
        Manifest manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        headers.putValue(Constants.BUNDLE_MANIFESTVERSION, "2");
        headers.putValue(Constants.BUNDLE_SYMBOLICNAME, name);
        headers.putValue(RULES_HEADER, name);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
            jar.putNextEntry(new JarEntry(name));
            jar.write(rules);
        }
        return bytes.toByteArray();
    }

    /** Spells out in hexadecimal what a bundle's name cannot hold, so that different files keep different names. */
    private static String symbolicName(String fileName) {
        return Pattern.compile("[^\\w.-]")
                .matcher(fileName)
                .replaceAll(match -> "_" + Integer.toHexString(match.group().codePointAt(0)));
    }
}
