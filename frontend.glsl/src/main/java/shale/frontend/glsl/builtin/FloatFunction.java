package shale.frontend.glsl.builtin;

import java.util.List;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.type.Scalar;

/** The angle, exponential and common functions, which work on each component. */
public enum FloatFunction implements TabledFunction {
    RADIANS("radians", Form.of("T(T)", Form.SINGLES)),
    DEGREES("degrees", Form.of("T(T)", Form.SINGLES)),
    SIN("sin", Form.of("T(T)", Form.SINGLES)),
    COS("cos", Form.of("T(T)", Form.SINGLES)),
    TAN("tan", Form.of("T(T)", Form.SINGLES)),
    ASIN("asin", Form.of("T(T)", Form.SINGLES)),
    ACOS("acos", Form.of("T(T)", Form.SINGLES)),
    EXP("exp", Form.of("T(T)", Form.SINGLES)),
    LOG("log", Form.of("T(T)", Form.SINGLES)),
    EXP_2("exp2", Form.of("T(T)", Form.SINGLES)),
    LOG_2("log2", Form.of("T(T)", Form.SINGLES)),
    ATAN("atan", Form.of("T(T)", Form.SINGLES), Form.of("T(T,T)", Form.SINGLES)),
    SINH("sinh", Form.of("T(T)", Form.SINGLES, Feature.GLSL_130)),
    COSH("cosh", Form.of("T(T)", Form.SINGLES, Feature.GLSL_130)),
    TANH("tanh", Form.of("T(T)", Form.SINGLES, Feature.GLSL_130)),
    ASINH("asinh", Form.of("T(T)", Form.SINGLES, Feature.GLSL_130)),
    ACOSH("acosh", Form.of("T(T)", Form.SINGLES, Feature.GLSL_130)),
    ATANH("atanh", Form.of("T(T)", Form.SINGLES, Feature.GLSL_130)),
    POW("pow", Form.of("T(T,T)", Form.SINGLES)),
    SQRT("sqrt", Form.of("T(T)", Form.FLOATS)),
    INVERSESQRT("inversesqrt", Form.of("T(T)", Form.FLOATS)),
    FLOOR("floor", Form.of("T(T)", Form.FLOATS)),
    CEIL("ceil", Form.of("T(T)", Form.FLOATS)),
    FRACT("fract", Form.of("T(T)", Form.FLOATS)),
    TRUNC("trunc", Form.of("T(T)", Form.FLOATS, Feature.GLSL_130)),
    ROUND("round", Form.of("T(T)", Form.FLOATS, Feature.GLSL_130)),
    ROUND_EVEN("roundEven", Form.of("T(T)", Form.FLOATS, Feature.GLSL_130)),
    ABS("abs", Form.of("T(T)", Form.FLOATS), Form.of("T(T)", Form.SIGNED, Feature.GLSL_130)),
    SIGN("sign", Form.of("T(T)", Form.FLOATS), Form.of("T(T)", Form.SIGNED, Feature.GLSL_130)),
    MOD("mod", Form.of("T(T,T)", Form.FLOATS), Form.of("T(T,S)", Form.FLOATS).vectors()),
    MODF("modf", Form.of("T(T,out T)", Form.FLOATS, Feature.GLSL_130)),
    MIN(
            "min",
            Form.of("T(T,T)", Form.FLOATS),
            Form.of("T(T,S)", Form.FLOATS).vectors(),
            Form.of("T(T,T)", Form.INTEGERS, Feature.GLSL_130),
            Form.of("T(T,S)", Form.INTEGERS, Feature.GLSL_130).vectors()),
    MAX(
            "max",
            Form.of("T(T,T)", Form.FLOATS),
            Form.of("T(T,S)", Form.FLOATS).vectors(),
            Form.of("T(T,T)", Form.INTEGERS, Feature.GLSL_130),
            Form.of("T(T,S)", Form.INTEGERS, Feature.GLSL_130).vectors()),
    CLAMP(
            "clamp",
            Form.of("T(T,T,T)", Form.FLOATS),
            Form.of("T(T,S,S)", Form.FLOATS).vectors(),
            Form.of("T(T,T,T)", Form.INTEGERS, Feature.GLSL_130),
            Form.of("T(T,S,S)", Form.INTEGERS, Feature.GLSL_130).vectors()),
    MIN_3("min3", Form.of("T(T,T,T)", Form.NUMBERS, Feature.TRINARY)),
    MAX_3("max3", Form.of("T(T,T,T)", Form.NUMBERS, Feature.TRINARY)),
    MID_3("mid3", Form.of("T(T,T,T)", Form.NUMBERS, Feature.TRINARY)),
    MIX(
            "mix",
            Form.of("T(T,T,T)", Form.FLOATS),
            Form.of("T(T,T,S)", Form.FLOATS).vectors(),
            Form.of("T(T,T,B)", Form.FLOATS, Feature.GLSL_130),
            Form.of("T(T,T,B)", Form.WORDS, Feature.INTEGER_MIX),
            Form.of("T(T,T,B)", Scalar.BOOL, Feature.INTEGER_MIX),
            Form.of("T(T,T,B)", Form.SIZED)),
    STEP("step", Form.of("T(T,T)", Form.FLOATS), Form.of("T(S,T)", Form.FLOATS).vectors()),
    SMOOTHSTEP(
            "smoothstep",
            Form.of("T(T,T,T)", Form.FLOATS),
            Form.of("T(S,S,T)", Form.FLOATS).vectors()),
    ISNAN("isnan", Form.of("B(T)", Form.FLOATS, Feature.GLSL_130)),
    ISINF("isinf", Form.of("B(T)", Form.FLOATS, Feature.GLSL_130)),
    FMA("fma", Form.of("T(T,T,T)", Form.SINGLES, Feature.GPU_SHADER5), Form.of("T(T,T,T)", Scalar.DOUBLE)),
    FREXP(
            "frexp",
            Form.of("T(T,out I)", Form.SINGLES, Feature.INTEGER_FUNCTIONS),
            Form.of("T(T,out I)", Scalar.DOUBLE)),
    LDEXP("ldexp", Form.of("T(T,I)", Form.SINGLES, Feature.INTEGER_FUNCTIONS), Form.of("T(T,I)", Scalar.DOUBLE)),
    NOISE_1("noise1", Form.of("float(T)", Scalar.FLOAT, Feature.DESKTOP, Feature.OPENGL)),
    NOISE_2("noise2", Form.of("vec2(T)", Scalar.FLOAT, Feature.DESKTOP, Feature.OPENGL)),
    NOISE_3("noise3", Form.of("vec3(T)", Scalar.FLOAT, Feature.DESKTOP, Feature.OPENGL)),
    NOISE_4("noise4", Form.of("vec4(T)", Scalar.FLOAT, Feature.DESKTOP, Feature.OPENGL));

    private final String spelling;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Form> forms;

    FloatFunction(String spelling, Form... forms) {
        this.spelling = spelling;
        this.forms = List.of(forms);
    }

    @Override
    public List<Form> forms() {
        return forms;
    }

    @Override
    public boolean folds() {
        return !spelling.startsWith("noise");
    }

    @Override
    public String toString() {
        return spelling;
    }
}
