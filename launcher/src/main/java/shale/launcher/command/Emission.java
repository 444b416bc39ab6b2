package shale.launcher.command;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import shale.ir.api.Shader;
import shale.ir.api.compiler.CompileResult;
import shale.ir.api.compiler.CompiledStage;
import shale.ir.api.compiler.UsageException;
import shale.ir.api.service.MachineCode;
import shale.ir.core.store.BinaryForm;
import shale.ir.core.store.TextForm;
import shale.launcher.io.UserPath;

/** What {@code compile} can make of a program. */
enum Emission {
    ASM,
    BIN,
    ELF,
    IR,
    IRB;

    /** Code is one product for each stage. Stored IR is one for the whole program. */
    List<Product> of(List<UserPath> program, CompileResult result, Set<MachineCode.Annotation> annotations) {
        List<Shader> shaders =
                result.stages().stream().map(CompiledStage::shader).toList();
        return switch (this) {
            case ASM ->
                byStage(program, result, code -> code.listing(annotations).getBytes(StandardCharsets.UTF_8));
            case BIN -> byStage(program, result, MachineCode::bytes);
            case ELF ->
                byStage(
                        program,
                        result,
                        code -> code.objectFile()
                                .orElseThrow(() -> new UsageException("this target has no object files")));
            case IR ->
                List.of(new Product(
                        program.get(0),
                        null,
                        "ir",
                        false,
                        TextForm.print(shaders).getBytes(StandardCharsets.UTF_8)));
            case IRB -> List.of(new Product(program.get(0), null, "irb", true, BinaryForm.write(shaders)));
        };
    }

    private List<Product> byStage(List<UserPath> program, CompileResult result, Function<MachineCode, byte[]> form) {
        List<Product> products = new ArrayList<>();
        for (CompiledStage stage : result.stages()) {
            products.add(new Product(
                    Programs.fileOf(stage.shader(), program),
                    stage.shader().stage(),
                    extension(stage.code()),
                    this != ASM,
                    form.apply(stage.code())));
        }
        return products;
    }

    private String extension(MachineCode code) {
        return this == BIN ? code.moduleExtension().orElse("bin") : this == ASM ? "s" : "elf";
    }
}
