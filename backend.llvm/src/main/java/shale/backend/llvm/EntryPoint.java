package shale.backend.llvm;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import shale.ir.api.Shader;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.Launch;
import shale.isa.gcn.abi.StageSettings;
import shale.isa.gcn.abi.StageSettings.PixelInput;

/**
 * Writes the module round a body. LLVM puts {@code inreg} parameters in SGPRs and the others in VGPRs, each in order, so
 * the signature is the ABI.
 */
final class EntryPoint {
    static final int GLOBAL_SPACE = 1;
    static final int CONSTANT_SPACE = 4;
    static final Term SHARED = new Term.Named(LlvmType.pointer(3), "@shared");
    static final Term CONSTANTS = new Term.Named(LlvmType.pointer(CONSTANT_SPACE), "@constants");
    static final Term PRIVATE = new Term.Named(LlvmType.pointer(5), "%private");

    private final Shader shader;
    private final Launch launch;
    private final StringJoiner parameters = new StringJoiner(", ");
    private final StringBuilder prologue = new StringBuilder();
    private final StringBuilder attributes = new StringBuilder();

    private EntryPoint(Shader shader, Launch launch) {
        this.shader = shader;
        this.launch = launch;
    }

    /** The parameter for the argument at a place in the launch's list. */
    static Term argument(List<Argument> arguments, int place) {
        Argument argument = arguments.get(place);
        String name = "%" + argument.kind().name().toLowerCase(Locale.ROOT) + "." + place;
        return new Term.Named(LlvmType.WORD.times(argument.registers()), name);
    }

    static Term input(int register) {
        return new Term.Named(LlvmType.WORD, "%v" + register);
    }

    static String module(Shader shader, Launch launch, Body body) {
        return new EntryPoint(shader, launch).write(body);
    }

    private String write(Body body) {
        addArguments();
        String convention = addInputs();
        if (shader.scratchBytes() > 0) {
            prologue.append("  %private = alloca [" + shader.scratchBytes() + " x i8], align 16, addrspace(5)\n");
        }
        addAttribute("target-cpu", launch.chip().targetName());
        addAttribute("denormal-fp-math-f32", shader.floatModes().single().denormals() ? "ieee" : "preserve-sign");
        return "target triple = \"amdgcn--\"\n\n" + globals()
                + "define " + convention + " void @main(" + parameters + ")" + attributes + " {\nentry:\n"
                + prologue + body.text() + "}\n\n"
                + String.join("\n", body.declarations()) + "\n";
    }

    private void addAttribute(String name, Object value) {
        attributes.append(" \"" + name + "\"=\"" + value + "\"");
    }

    /** The wave's scratch offset is no parameter: LLVM expects it in the SGPR after them. */
    private void addArguments() {
        for (int place = 0; place < launch.arguments().size(); place++) {
            if (launch.arguments().get(place).kind() != Argument.Kind.SCRATCH_OFFSET) {
                Term parameter = argument(launch.arguments(), place);
                parameters.add(parameter.type() + " inreg " + parameter.text());
            }
        }
    }

    /** Returns the stage's calling convention. */
    private String addInputs() {
        if (launch.stage() instanceof StageSettings.Fragment fragment) {
            addPixelInputs(fragment.inputs());
            return "amdgpu_ps";
        }
        if (launch.stage() instanceof StageSettings.Compute compute) {
            int invocations = compute.sizeX() * compute.sizeY() * compute.sizeZ();
            addAttribute("amdgpu-flat-work-group-size", invocations + "," + invocations);
            addRegisters(compute.localIdAxes());
            return "amdgpu_cs";
        }
        addRegisters(((StageSettings.Vertex) launch.stage()).instanceId() ? 2 : 1);
        return "amdgpu_vs";
    }

    private void addRegisters(int count) {
        for (int register = 0; register < count; register++) {
            parameters.add(input(register).toString());
        }
    }

    /** Every input has a parameter, and those that the mask leaves out take no registers. */
    private void addPixelInputs(Set<PixelInput> enabled) {
        int mask = 0;
        int register = 0;
        for (PixelInput input : PixelInput.values()) {
            Term parameter = new Term.Named(
                    LlvmType.WORD.times(input.registers()), "%" + input.name().toLowerCase(Locale.ROOT));
            parameters.add(parameter.toString());
            for (int i = 0; enabled.contains(input) && i < input.registers(); i++) {
                mask |= 1 << input.ordinal();
                String value = input.registers() == 1
                        ? "bitcast " + parameter + " to i32"
                        : "extractelement " + parameter + ", i32 " + i;
                prologue.append("  " + input(register++).text() + " = " + value + "\n");
            }
        }
        addAttribute("InitialPSInputAddr", mask);
    }

    /** The constants go with the code, as the ABI has them. */
    private String globals() {
        StringBuilder text = new StringBuilder();
        if (shader.sharedBytes() > 0) {
            text.append(
                    "@shared = internal addrspace(3) global [" + shader.sharedBytes() + " x i8] poison, align 16\n\n");
        }
        byte[] data = shader.constantData();
        if (data.length > 0) {
            text.append("@constants = internal addrspace(4) constant [" + data.length + " x i8] c\"")
                    .append(HexFormat.of().withPrefix("\\").formatHex(data))
                    .append("\", section \".text\", align 16\n\n");
        }
        return text.toString();
    }
}
