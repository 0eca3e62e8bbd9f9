module example {
    requires io.heddle;
}
