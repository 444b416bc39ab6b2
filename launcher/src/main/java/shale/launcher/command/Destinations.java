package shale.launcher.command;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Stage;
import shale.ir.api.compiler.UsageException;
import shale.launcher.io.OutputFiles;
import shale.launcher.io.Terminal;
import shale.launcher.io.UserPath;

/** Decides which file each product of {@code compile} goes to, and writes them all or none. */
final class Destinations {
    private static final String STANDARD_OUTPUT = "-";

    private record Output(UserPath file, byte[] content) {}

    private final List<UserPath> inputs;
    private final Terminal terminal;
    private final List<Output> outputs = new ArrayList<>();
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final List<String> notes = new ArrayList<>();

    Destinations(List<UserPath> inputs, Terminal terminal) {
        this.inputs = inputs;
        this.terminal = terminal;
    }

    /** Texts follow each other in one file. Binaries cannot, so each of several gets its stage into its name. */
    void place(List<Product> products, @Nullable UserPath output) {
        boolean binary = products.stream().anyMatch(Product::binary);
        if (output == null || output.name().equals(STANDARD_OUTPUT)) {
            if (binary && (products.size() > 1 || terminal.has(Terminal.Trait.OUTPUT_IS_TERMINAL))) {
                throw new UsageException("name a file or folder for the binary output with -o");
            }
            printed.writeBytes(joined(products));
        } else if (output.isFolder() || output.name().endsWith("/")) {
            products.forEach(product -> add(output.child(product.name()), product.content()));
        } else if (!binary
                || products.size() == 1
                || Files.exists(output.path()) && !Files.isRegularFile(output.path())) {
            add(output, joined(products));
        } else {
            for (Product product : products) {
                UserPath file = withStage(output, product.stage());
                add(file, product.content());
                notes.add("note: the code of " + product.source() + " is in " + file);
            }
        }
    }

    private static byte[] joined(List<Product> products) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        products.forEach(product -> all.writeBytes(product.content()));
        return all.toByteArray();
    }

    private static UserPath withStage(UserPath output, @Nullable Stage stage) {
        if (stage == null) {
            return output;
        }
        String name = output.fileName();
        int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
        return output.sibling(name.substring(0, dot) + "." + Names.extensionOf(stage) + name.substring(dot));
    }

    void add(UserPath file, byte[] content) {
        if (file.name().equals(STANDARD_OUTPUT)) {
            printed.writeBytes(content);
            return;
        }
        for (UserPath input : inputs) {
            if (input.isSameFile(file)) {
                throw new UsageException("the output " + file + " would overwrite an input");
            }
        }
        for (Output earlier : outputs) {
            if (earlier.file().isSameFile(file)) {
                throw new UsageException(
                        "two outputs would go to " + file + "; give -o a folder, or compile them apart");
            }
        }
        outputs.add(new Output(file, content));
    }

    /** Adds a Make rule by which the outputs so far depend on the inputs and what they include. */
    void addDependencyRule(@Nullable UserPath named, Collection<String> included) {
        if (outputs.isEmpty()) {
            throw new UsageException("a dependency rule needs an output file: name one with -o");
        }
        StringBuilder rule = new StringBuilder(
                outputs.stream().map(output -> escaped(output.file().name())).collect(Collectors.joining(" ")));
        rule.append(':');
        inputs.forEach(input -> rule.append(' ').append(escaped(input.name())));
        included.forEach(name -> rule.append(' ').append(escaped(name)));
        UserPath first = outputs.get(0).file();
        add(
                named == null ? first.sibling(first.fileName() + ".d") : named,
                rule.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    }

    private static String escaped(String name) {
        return name.replace("$", "$$").replace(" ", "\\ ").replace("#", "\\#").replace(":", "\\:");
    }

    void write() {
        try (OutputFiles files = new OutputFiles()) {
            outputs.forEach(output -> files.add(output.file(), output.content()));
            files.commit();
        }
        notes.forEach(terminal::message);
        terminal.write(printed.toByteArray());
    }
}
