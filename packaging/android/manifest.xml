<!-- From Android 11, an app sees no speech engine unless it says that it looks for one. -->
<queries>
    <intent>
        <action android:name="android.intent.action.TTS_SERVICE" />
    </intent>
</queries>
<!-- Unless this is said, asking for the camera makes one a condition of installing. -->
<uses-feature android:name="android.hardware.camera" android:required="false" />
<uses-feature android:name="android.hardware.camera.autofocus" android:required="false" />
