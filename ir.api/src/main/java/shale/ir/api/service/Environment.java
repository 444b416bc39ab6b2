package shale.ir.api.service;

/** The API whose rules a shader is held to. */
public enum Environment {
    /** Accepts the constructs of both. */
    ANY,
    VULKAN,
    OPENGL
}
